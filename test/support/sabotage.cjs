// Preloaded into a run of the CLI, it makes the Nth call that changes the disk kill the process, or fail as on a full disk.
const fs = require('node:fs');

const [how, step] = process.env.SABOTAGE.split(' ');
let calls = 0;
for (const name of ['mkdirSync', 'writeFileSync', 'chmodSync', 'renameSync', 'rmSync', 'rmdirSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    if ((how === 'full' && name !== 'writeFileSync') || ++calls !== Number(step)) return real(...args);
    if (name === 'writeFileSync') real(args[0], args[1].slice(0, args[1].length / 2), args[2]);
    if (how === 'kill') process.kill(process.pid, 'SIGKILL');
    throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
  };
}

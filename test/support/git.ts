import { execFileSync } from 'node:child_process';

/** Where git and the shell's tools are. No `claude` is looked for by the commands that get this PATH. */
export const SYSTEM_PATH = '/usr/bin:/bin';

export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...identity, ...args], {
    cwd,
    env: { HOME: cwd, PATH: SYSTEM_PATH },
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

export function commitAll(cwd) {
  git(cwd, 'init', '-q');
  git(cwd, 'add', '-A');
  git(cwd, 'commit', '-qm', 'All');
}

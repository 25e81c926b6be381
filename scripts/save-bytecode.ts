/** The build's last step: runs the common commands on the example set-up, and saves what V8 compiled for them. */
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { chunkLoader } from '../src/cli/chunks.ts';

const root = join(import.meta.dirname, '..');
const demo = join(root, 'demo');
const { chunks, loadMain } = chunkLoader(join(root, 'dist/cli'), createRequire(import.meta.url));
const silent = { write() {} };
const env = {
  HOME: demo,
  USERPROFILE: demo,
  CLAUDE_CONFIG_DIR: join(demo, 'claude'),
  SKILLSIGHT_MANAGED_DIR: join(demo, 'managed'),
};
const host = { env, cwd: () => demo, stdin: {}, stdout: silent, stderr: process.stderr };

for (const line of [
  '--demo',
  '--demo --json',
  'why release --demo',
  'listing --demo',
  'compact --demo',
  'fit --demo',
  'history',
  'check',
]) {
  if ((await loadMain().run(line.split(' '), host)) > 1) throw new Error(`skillsight ${line} failed.`);
}
for (const [filename, { script }] of chunks) writeFileSync(`${filename}.bytecode`, script.createCachedData());

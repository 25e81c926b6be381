import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SkillsightError } from '../errors.ts';
import { isWithin, realPath } from '../setup/disk.ts';
import type { Env } from '../setup/options.ts';

const LINK_MODE = '120000';
const MAY_MATTER = /\.md$|(^|\/)(\.gitignore|skills|workflows\/[^/]+s|\.claude(-plugin)?\/[^/]+\.json|skills\/[^/]+)$/i;

function git(root: string, env: Env, args: string[], input?: string): Buffer | undefined {
  const { status, stdout, error } = spawnSync('git', args, { cwd: root, env, input, maxBuffer: 2 ** 31 });
  if (error) throw new SkillsightError(`--base needs git, which could not be run (${error.message}).`);
  return status === 0 ? stdout : undefined;
}

/**
 * Copies a commit's skills, commands, manifests and settings into an empty folder, without a checkout, so that no
 * filter runs and the repository is not touched. Returns the old path of each file that was renamed since.
 */
export function copyCommit(root: string, ref: string, into: string, env: Env): Map<string, string> {
  const commit = git(root, env, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`])
    ?.toString()
    .trim();
  if (!commit) throw new SkillsightError(`--base: git does not know "${ref}". In a shallow clone, fetch it first.`);

  const blobs = [...String(git(root, env, ['ls-tree', '-r', '-z', commit])).matchAll(/(\d+) blob (\w+)\t([^\0]+)/g)]
    .map(([, mode, id, path = '']) => ({ isLink: mode === LINK_MODE, id, path }))
    .filter(({ isLink, path }) => (isLink || MAY_MATTER.test(path)) && isWithin(into, join(into, path)))
    // Links come last, so that no file is written through one.
    .sort((a, b) => Number(a.isLink) - Number(b.isLink));
  const contents = git(root, env, ['cat-file', '--batch'], blobs.map(({ id }) => `${id}\n`).join(''));
  if (!contents) throw new SkillsightError(`--base: git could not read the files of "${ref}".`);

  let offset = 0;
  for (const { isLink, path } of blobs) {
    const start = contents.indexOf('\n', offset) + 1;
    const content = contents.subarray(start, start + Number(contents.toString('latin1', offset, start).split(' ')[2]));
    offset = start + content.length + 1;
    const copy = join(into, path);
    if (isLink && !isWithin(into, realPath(dirname(copy)))) continue;
    mkdirSync(dirname(copy), { recursive: true });
    if (isLink) symlinkSync(content, copy);
    else writeFileSync(copy, content);
  }
  const renames = String(git(root, env, ['diff-index', '-z', '-M', '--diff-filter=R', '--name-status', commit]));
  return new Map([...renames.matchAll(/R\d+\0([^\0]+)\0([^\0]+)/g)].map(([, old = '', now = '']) => [now, old]));
}

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

export const NEWEST = '2.1.358';
export const OLDEST = '2.1.235';
export const PINNED = [NEWEST, OLDEST];

const CACHE = join(import.meta.dirname, '../.cache/clients');
const PACKAGE = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`;

/** Installs one version of Claude Code from npm into the project's cache, once, and returns its executable. */
export function pinnedClient(version: string): string {
  const folder = join(CACHE, version);
  const executable = join(folder, 'node_modules', PACKAGE, 'claude');
  if (existsSync(executable)) return executable;

  mkdirSync(CACHE, { recursive: true });
  // Installed aside and moved in, so that an interrupted download never passes for a client.
  const staging = mkdtempSync(`${folder}-partial-`);
  try {
    const quiet = ['--no-save', '--no-package-lock', '--ignore-scripts', '--no-audit', '--no-fund'];
    execFileSync('npm', ['install', '--prefix', staging, ...quiet, `${PACKAGE}@${version}`], { stdio: 'pipe' });
    if (!existsSync(executable)) renameSync(staging, folder);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return executable;
}

/** Lends a client. Each takes 330 MB, so one that was not in the cache is deleted afterwards. */
export async function withClient<T>(version: string, use: (claude: string) => Promise<T>): Promise<T> {
  const folder = join(CACHE, version);
  const wasCached = existsSync(folder);
  try {
    return await use(pinnedClient(version));
  } finally {
    if (!wasCached) rmSync(folder, { recursive: true, force: true });
  }
}

import { relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { Skill } from '../skill/types.ts';
import { thousands } from '../text/format.ts';
import { child, isWithin, listFolder, readBytes } from './disk.ts';
import { readSkillsFolder } from './skills-folder.ts';
import type { Places, Scan } from './types.ts';

const MOST_FOLDERS = 20_000;

interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

/** Finds the `.claude/skills` below the working directory, which the client lists once Claude works there. */
export function readNestedSkills(places: Places, scan: Scan): Skill[] {
  const { cwd, home, repository, projectFolders, addedFolders } = places;
  // Searching a whole home folder is slow, and makes macOS ask for access to private folders.
  if (isWithin(cwd, home)) return [];
  const skills: Skill[] = [];
  const above = repository ? projectFolders.slice(1).reverse() : [];
  const queue = [{ folder: cwd, ignores: above.flatMap(readIgnoreFile) }];

  for (const [index, { folder, ignores: inherited }] of queue.entries()) {
    if (index === MOST_FOLDERS) {
      scan.notes.push({
        path: cwd,
        message: `was searched for nested skills in its first ${thousands(MOST_FOLDERS)} folders only`,
      });
      break;
    }
    // A folder that we may not enter is closed to Claude too.
    const items = listFolder(folder, []);
    const hasRules = repository && items.some(({ name }) => name === '.gitignore');
    const ignores = hasRules ? [...inherited, ...readIgnoreFile(folder)] : inherited;
    for (const item of items) {
      if (item.isFile() || item.name === '.git' || item.name === 'node_modules') continue;
      const path = child(folder, item.name);
      if (item.name !== '.claude') {
        if (item.isDirectory() && !isIgnored(path, ignores)) queue.push({ folder: path, ignores });
      } else if (folder !== cwd && !addedFolders.includes(folder)) {
        const origin = { scope: 'project', qualifier: slashed(relative(cwd, folder)) } as const;
        skills.push(...readSkillsFolder(child(path, 'skills'), origin, scan).skills);
      }
    }
  }
  return skills;
}

function readIgnoreFile(folder: string): IgnoreFile[] {
  const file = readBytes(child(folder, '.gitignore'), 1_000_000);
  return 'bytes' in file ? [{ folder, rules: ignore({ allowRelativePaths: true }).add(file.bytes.toString()) }] : [];
}

/** The nearest file that mentions the folder decides. */
function isIgnored(path: string, ignores: IgnoreFile[]): boolean {
  for (const { folder, rules } of ignores.toReversed()) {
    const { ignored, unignored } = rules.test(`${slashed(path.slice(folder.length + 1))}/`);
    if (ignored || unignored) return ignored;
  }
  return false;
}

export function slashed(path: string): string {
  return path.replaceAll(sep, '/');
}

import { isRecord } from '../collections.ts';
import { SkillsightError } from '../errors.ts';
import { readText } from './files.ts';
import { applyKeyChange } from './json-splice.ts';
import { fits, holds } from './settings-change.ts';
import type { ChangeSet, FileChange, JournalEntry, KeyChange } from './types.ts';

const reversed = (key: KeyChange): KeyChange => ({ ...key, before: key.after, after: key.before });

/** What takes a command back, without overwriting anything that was edited since. */
export function reversalOf(entry: JournalEntry): ChangeSet {
  const remarks: string[] = [];
  const files = entry.files.toReversed().flatMap((file): FileChange[] => {
    const { path, before, after, keys } = file;
    const now = readText(path);
    if (now === before) return [];
    if (now === after) return [{ ...file, before: now, after: before, keys: keys?.map(reversed).reverse() }];
    if (keys && now !== null) return revertKeys(path, now, keys, remarks);
    remarks.push(`${path} was ${now === null ? 'deleted' : 'edited'} since, and is left as it is.`);
    return [];
  });
  return { command: entry.command, files, remarks, undoes: entry };
}

/** The client often rewrites its settings. Only the keys that still hold our values go back. */
function revertKeys(path: string, now: string, keys: KeyChange[], remarks: string[]): FileChange[] {
  if (!isJsonObject(now))
    throw new SkillsightError(`${path} is no longer valid JSON. Correct it, then undo. Nothing was changed.`);
  let text = now;
  const reverted = keys.toReversed().flatMap((key) => {
    const reverse = reversed(key);
    if (holds(text, key) && fits(text, reverse)) {
      text = applyKeyChange(text, reverse);
      return [reverse];
    }
    if (key.inList || !holds(text, reverse))
      remarks.push(`${key.path.join('.')} in ${path} was changed since, and is left as it is.`);
    return [];
  });
  return reverted.length > 0 ? [{ path, before: now, after: text, keys: reverted }] : [];
}

function isJsonObject(text: string): boolean {
  try {
    return isRecord(JSON.parse(text.replace(/^\ufeff/, '')));
  } catch {
    return false;
  }
}

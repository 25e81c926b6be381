import { isDeepStrictEqual } from 'node:util';
import type { Behaviours } from '../client/behaviours.ts';
import { isRecord } from '../collections.ts';
import { SkillsightError } from '../errors.ts';
import { describeFlaw, parseJson } from '../setup/json.ts';
import { settingsSchema } from '../setup/settings-schema.ts';
import { readText, targetOf } from './files.ts';
import { applyKeyChange, lookUp } from './json-splice.ts';
import type { FileChange, KeyChange } from './types.ts';

/** Works out the change to a settings file that gives the wanted keys. Those that already hold are left out. */
export function changeSettings(
  file: string,
  wanted: (settings: Record<string, unknown>) => KeyChange[],
  behaviours: Behaviours,
): FileChange[] {
  const before = readText(file);
  const path = targetOf(file);
  // The client takes an empty file for an empty object.
  let text = before?.replace(/^\ufeff/, '').trim() ? before : '{}\n';
  const keys: KeyChange[] = [];

  for (const change of wanted(validSettings(path, text, behaviours))) {
    if (holds(text, change)) continue;
    const { value, depth } = lookUp(text, change.path);
    assertShape(path, text, change, depth);
    const isRemoval = change.after === undefined;
    const key = { ...change, before: change.inList ? change.before : value, keep: isRemoval ? 0 : depth };
    text = applyKeyChange(text, key);
    keys.push(key);
  }
  validSettings(path, text, behaviours);
  return keys.length > 0 ? [{ path, before, after: text, keys }] : [];
}

/** Whether the text is as the change would leave it. */
export function holds(text: string, { path, before, after, inList }: KeyChange): boolean {
  const { value } = lookUp(text, path);
  if (!inList) return isDeepStrictEqual(value, after);
  const isThere = Array.isArray(value) && value.some((item) => isDeepStrictEqual(item, after ?? before));
  return isThere === (after !== undefined);
}

/** Whether the deepest part of the path that exists can take the change. */
export function fits(text: string, { path, inList }: KeyChange): boolean {
  const { depth } = lookUp(text, path);
  const { value } = lookUp(text, path.slice(0, depth));
  return depth < path.length ? isRecord(value) : !inList || Array.isArray(value);
}

function assertShape(file: string, text: string, change: KeyChange, depth: number): void {
  if (fits(text, change)) return;
  throw new SkillsightError(
    `${file}: ${change.path.slice(0, depth).join('.')} is not of the usual type. Correct it and try again. Nothing was changed.`,
  );
}

function validSettings(path: string, text: string, behaviours: Behaviours): Record<string, unknown> {
  const json = text.replace(/^\ufeff/, '');
  const { flaw } = parseJson(json, settingsSchema(behaviours));
  if (!flaw) return JSON.parse(json);
  throw new SkillsightError(
    `Claude Code ignores all of ${path}: ${describeFlaw(flaw)}. Correct that first. Nothing was changed.`,
  );
}

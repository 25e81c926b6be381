import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRecord } from '../collections.ts';
import { readText, targetOf } from '../edit/files.ts';
import { changeSettings } from '../edit/settings-change.ts';
import type { ChangeSet, FileChange, KeyChange } from '../edit/types.ts';
import { mergeLayers } from '../listing/settings.ts';
import { settingsFileOf } from '../setup/settings-files.ts';
import type { Places, Setup, WritableScope } from '../setup/types.ts';
import { shellWord } from '../text/format.ts';

const NAME = 'skillsight-guard';
const EVENT = ['hooks', 'SessionStart'];
const TIMEOUT_SECONDS = 10;

/** The guard runs a copy of its own, so it outlives the folder or `npx` cache that skillsight ran from. */
function scriptPath(scope: WritableScope, places: Places): string {
  if (scope === 'project') return join(places.cwd, `.claude/hooks/${NAME}.cjs`);
  const project =
    scope === 'local' ? `-${createHash('sha256').update(settingsFileOf(scope, places)).digest('hex').slice(0, 8)}` : '';
  return join(places.config, `hooks/${NAME}${project}.cjs`);
}

/** Whatever goes wrong, the conversation goes on. A file that the team shares names no path of this machine. */
function hookCommand(scope: WritableScope, script: string): string {
  const runs =
    scope === 'project'
      ? [`node "$CLAUDE_PROJECT_DIR/.claude/hooks/${NAME}.cjs"`]
      : [process.execPath, 'node'].map((node) => `${shellWord(node)} ${shellWord(script)}`);
  return [...runs.map((run) => `${run} 2>/dev/null`), 'true'].join(' || ');
}

const isOurs = (hook: unknown) => isRecord(hook) && typeof hook.command === 'string' && hook.command.includes(NAME);

/** Takes our hooks out. One that the user added to our group stays. */
function removals({ hooks }: Record<string, unknown>, except?: string): KeyChange[] {
  const groups: unknown[] = isRecord(hooks) && Array.isArray(hooks.SessionStart) ? hooks.SessionStart : [];
  return groups.flatMap((group): KeyChange[] => {
    if (
      !isRecord(group) ||
      !Array.isArray(group.hooks) ||
      !group.hooks.some(isOurs) ||
      JSON.stringify(group) === except
    )
      return [];
    const theirs = group.hooks.filter((hook) => !isOurs(hook));
    return [
      ...(theirs.length > 0 ? [{ path: EVENT, inList: true, after: { ...group, hooks: theirs } }] : []),
      { path: EVENT, inList: true, before: group },
    ];
  });
}

function scriptChange(path: string, after: string | null): FileChange[] {
  const before = readText(path);
  return before === after ? [] : [{ path: targetOf(path), before, after, summary: "the guard's script" }];
}

export function guardInstallation(scope: WritableScope, { places, client, layers }: Setup): ChangeSet {
  const script = scriptPath(scope, places);
  const group = {
    matcher: 'compact',
    hooks: [{ type: 'command', command: hookCommand(scope, script), timeout: TIMEOUT_SECONDS }],
  };
  const wanted = (settings: Record<string, unknown>) => [
    { path: EVENT, inList: true, after: group },
    ...removals(settings, JSON.stringify(group)),
  ];
  const { disableAllHooks, allowManagedHooksOnly } = mergeLayers(layers);
  const blocker = disableAllHooks ? 'disableAllHooks' : allowManagedHooksOnly && 'allowManagedHooksOnly';
  return {
    command: 'guard install',
    files: [
      ...scriptChange(script, readFileSync(join(import.meta.dirname, '../../dist/guard/guard.cjs'), 'utf8')),
      ...changeSettings(settingsFileOf(scope, places), wanted, client.behaviours),
    ],
    remarks: blocker ? [`The guard will not run while your settings have ${blocker}.`] : [],
  };
}

export function guardRemoval(scope: WritableScope, { places, client }: Setup): ChangeSet {
  const settings = changeSettings(settingsFileOf(scope, places), removals, client.behaviours);
  return {
    command: 'guard uninstall',
    files: [...settings, ...scriptChange(scriptPath(scope, places), null)],
    remarks: [],
  };
}

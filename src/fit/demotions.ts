import { ENOUGH_CONVERSATIONS, NO_RECORD } from '../answers/verdict.ts';
import { groupBy, sum } from '../collections.ts';
import type { SkillRecord } from '../history/types.ts';
import { allocate } from '../listing/allocate.ts';
import { limitsOf } from '../listing/budget.ts';
import { DAY_MS } from '../listing/score.ts';
import { selectEntries } from '../listing/select.ts';
import { mergeLayers, own } from '../listing/settings.ts';
import type { Candidate, Placement } from '../listing/types.ts';
import type { Plugin, Setup } from '../setup/types.ts';
import { count } from '../text/format.ts';

/** Entries that can give up their place, and the evidence that nobody would miss it. */
export interface Demotion {
  key: string[];
  value: string | boolean;
  reason: string;
  /** Whether it suits this project alone. */
  isLocal: boolean;
  losesNothing: boolean;
  /** The entries that it makes name-only, or takes out. */
  candidates: Candidate[];
}

export interface Evidence {
  setup: Setup;
  placements: readonly Placement[];
  records: ReadonlyMap<string, SkillRecord>;
  isKept(name: string, plugin: string | undefined): boolean;
  winsUnaided(name: string): boolean;
}

/** A skill that Claude could see for this long, and that nobody used for this long, is unused. */
const VISIBLE_DAYS = 14;
const IDLE_DAYS = 60;

/** Those that lose nothing first, then those that free the most for the least use. */
export function findDemotions(known: Omit<Evidence, 'winsUnaided'>): Demotion[] {
  const unaided =
    Object.keys(known.setup.usage).length + known.records.size > 0 ? describedUnaided(known.setup) : undefined;
  const evidence = { ...known, winsUnaided: (name: string) => unaided?.has(name) ?? false };
  const duplicates = findDuplicates(evidence);
  const originals = new Set(duplicates.values());
  const single = evidence.placements.flatMap((placement): Demotion[] => {
    const { candidate } = placement;
    const { name, scope, skill, nameOnly } = candidate;
    if (
      scope === 'plugin' ||
      scope === 'managed' ||
      nameOnly ||
      originals.has(candidate) ||
      evidence.isKept(name, undefined)
    )
      return [];
    const base = {
      key: ['skillOverrides', name],
      isLocal: scope === 'project' || scope === 'added',
      candidates: [candidate],
    };
    const original = duplicates.get(candidate);
    if (original)
      return [
        { ...base, value: 'name-only', reason: `has the same description as ${original.name}`, losesNothing: true },
      ];
    const { byUser, byModel, visibleIn } = evidence.records.get(name) ?? NO_RECORD;
    if (byUser > 0 && byModel === 0 && visibleIn >= ENOUGH_CONVERSATIONS && (skill?.userInvocable ?? true)) {
      return [
        {
          ...base,
          value: 'user-invocable-only',
          reason: `was typed ${count(byUser, 'time')} and never chosen by Claude`,
          losesNothing: true,
        },
      ];
    }
    const reason = whyUnused(placement, evidence);
    return reason ? [{ ...base, value: 'name-only', reason, losesNothing: false }] : [];
  });
  const byPlugin = groupBy(evidence.placements, ({ candidate }) => candidate.skill?.plugin?.id);
  const plugins = evidence.setup.plugins.flatMap((plugin) =>
    unusedPlugin(plugin, byPlugin.get(plugin.id) ?? [], originals, evidence),
  );

  const valuePerCharacter = ({ candidates }: Demotion) =>
    sum(candidates, ({ score }) => 1 + score) / sum(candidates, ({ width }) => width);
  return [...single, ...plugins].sort(
    (a, b) => Number(b.losesNothing) - Number(a.losesNothing) || valuePerCharacter(a) - valuePerCharacter(b),
  );
}

/** Maps each copy to the entry that stays: one that no override can reach, or else the most used. */
function findDuplicates({ placements, isKept }: Evidence): Map<Candidate, Candidate> {
  const described = placements
    .map(({ candidate }) => candidate)
    .filter(({ skill, nameOnly }) => skill?.description && !nameOnly);
  const isFixed = ({ name, scope }: Candidate) =>
    Number(scope === 'plugin' || scope === 'managed' || isKept(name, undefined));
  return new Map(
    [...groupBy(described, ({ skill }) => `${skill?.description}\n${skill?.whenToUse}`).values()].flatMap((twins) => {
      const [original, ...copies] = twins.sort((a, b) => isFixed(b) - isFixed(a) || b.score - a.score);
      return original ? copies.filter((copy) => !isFixed(copy)).map((copy) => [copy, original] as const) : [];
    }),
  );
}

/** The entries that keep their description without help from overrides or a raised budget, which may be a day old. */
function describedUnaided(setup: Setup): Set<string> {
  const settings = mergeLayers(setup.layers);
  const [now, usual] = [limitsOf(settings, setup.model), limitsOf({}, setup.model)];
  const { candidates } = selectEntries(setup, { ...settings, skillOverrides: {} });
  const limits = { budget: Math.min(now.budget, usual.budget), cap: Math.max(now.cap, usual.cap) };
  const { placements } = allocate(candidates, limits, setup.client.behaviours);
  return new Set(placements.filter(({ status }) => status !== 'dropped').map(({ candidate }) => candidate.name));
}

function idleDays(name: string, { setup, records }: Evidence): number {
  const last = Math.max(own(setup.usage, name)?.lastUsedAt ?? 0, records.get(name)?.lastUsed ?? 0);
  return last === 0 ? Infinity : (setup.now - last) / DAY_MS;
}

/** Going unused says nothing about a skill that Claude could not see, so each reason rests on its having been visible. */
function whyUnused({ candidate: { name, builtIn } }: Placement, evidence: Evidence): string | undefined {
  const idle = idleDays(name, evidence);
  if (idle < IDLE_DAYS) return undefined;
  const unused = idle === Infinity ? 'was never used' : `was last used ${count(Math.floor(idle), 'day')} ago`;
  if (builtIn?.exempt) return `${unused}, though always visible`;
  const { listedIn, visibleIn, visibleSince } = evidence.records.get(name) ?? NO_RECORD;
  if (visibleIn * 2 < listedIn) return undefined;
  const daysVisible = (evidence.setup.now - (visibleSince ?? Infinity)) / DAY_MS;
  if (visibleIn >= ENOUGH_CONVERSATIONS && daysVisible >= VISIBLE_DAYS)
    return `${unused}, though visible in ${count(visibleIn, 'conversation')}`;
  // Its score has only fallen since its last use, so one that still wins its place has had it all along.
  return idle !== Infinity && evidence.winsUnaided(name) ? `${unused}, though still visible` : undefined;
}

function unusedPlugin(
  plugin: Plugin,
  placements: Placement[],
  originals: Set<Candidate>,
  evidence: Evidence,
): Demotion[] {
  const { id, name, otherParts } = plugin;
  const { plugins, skills, skipped } = evidence.setup;
  const isNeeded =
    otherParts.length > 0 ||
    /@(inline|skills-dir)$/.test(id) ||
    plugins.some(({ dependencies }) => dependencies.includes(name) || dependencies.includes(id.replace(/@.*/, ''))) ||
    // Turning it off would let in the plugin that it replaces.
    skipped.some((other) => other.name === name) ||
    placements.length === 0 ||
    placements.some((placement) => originals.has(placement.candidate) || !whyUnused(placement, evidence)) ||
    skills.some(
      (skill) =>
        skill.plugin?.id === id && (evidence.isKept(skill.name, name) || idleDays(skill.name, evidence) < IDLE_DAYS),
    );
  if (isNeeded) return [];
  const reason = 'holds only skills and commands, all visible and unused';
  return [
    {
      key: ['enabledPlugins', id],
      value: false,
      reason,
      isLocal: true,
      losesNothing: false,
      candidates: placements.map(({ candidate }) => candidate),
    },
  ];
}

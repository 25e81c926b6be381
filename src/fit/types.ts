import type { Elsewhere } from '../answers/elsewhere.ts';
import type { WritableScope } from '../setup/types.ts';

export const PLAN_IDS = ['balanced', 'raise', 'shorten', 'demote'] as const;
export type PlanId = (typeof PLAN_IDS)[number];

/** One key of one settings file. */
export interface Step {
  /** The key's path, such as `['skillOverrides', 'deploy']`. */
  key: string[];
  value: string | number | boolean;
  scope: WritableScope;
  reason: string;
}

/** What the listing is like after some steps. */
export interface Outcome {
  /** The entries that the budget would still drop. */
  dropped: string[];
  /** Text that a lower cap takes from entries that keep their description. */
  newlyCut: { entries: number; characters: number };
  /** Estimated tokens added to each request. Negative when saved. */
  tokens: number;
  budget: { limit: number; needed: number; used: number };
  elsewhere: Elsewhere[];
}

export interface Plan extends Outcome {
  id: PlanId;
  recommended: boolean;
  steps: Step[];
  givesUp: string;
  /** Why something stays dropped, or why the plan is a poor choice. */
  cautions: string[];
}

/** A plan before it is tried. */
export interface Draft {
  steps: Step[];
  cautions: string[];
}

export interface FitChoices {
  /** Entries, or whole plugins, that no plan may demote or turn off. */
  keep?: readonly string[];
  maxFraction?: number;
  /** By default, the weakest private file in which the change takes effect. */
  scope?: WritableScope;
}

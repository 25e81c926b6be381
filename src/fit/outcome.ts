import { onUsualModels } from '../answers/elsewhere.ts';
import { sum } from '../collections.ts';
import { droppedIn } from '../listing/allocate.ts';
import { buildListing } from '../listing/listing.ts';
import { mergeLayers } from '../listing/settings.ts';
import type { Listing } from '../listing/types.ts';
import type { Setup } from '../setup/types.ts';
import { withSteps } from './placing.ts';
import type { Outcome, Step } from './types.ts';

/** Builds the listing again on the changed set-up. Every promise that a plan makes comes from here. */
export function outcomeOf(steps: readonly Step[], setup: Setup, before: Listing): Outcome {
  const layers = withSteps(setup.layers, steps);
  const after = steps.length > 0 ? buildListing({ ...setup, layers }) : before;
  const shortened = after.cap < before.cap ? after.placements.filter(({ status }) => status === 'cut') : [];
  return {
    dropped: droppedIn(after).map(({ name }) => name),
    newlyCut: {
      entries: shortened.length,
      characters: sum(shortened, ({ candidate }) => Math.min(candidate.length, before.cap) - after.cap),
    },
    tokens: Math.round((after.used - before.used) / setup.model.charsPerToken),
    budget: { limit: after.budget, needed: after.needed, used: after.used },
    elsewhere: onUsualModels(
      after.placements.map(({ candidate }) => candidate),
      mergeLayers(layers),
      setup,
    ),
  };
}

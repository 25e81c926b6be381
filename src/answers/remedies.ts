import { BUDGET_VARIABLE, FRACTION_STEPS } from '../client/limits.ts';
import { leastPassing } from '../collections.ts';
import { allocate, droppedIn } from '../listing/allocate.ts';
import { budgetAt } from '../listing/budget.ts';
import { decidingLayer, layerName, own } from '../listing/settings.ts';
import type { Candidate, Listing, Placement } from '../listing/types.ts';
import type { Setup } from '../setup/types.ts';
import { count, someOf, thousands } from '../text/format.ts';
import { budgetRuleOf } from './basis.ts';

const SHORTEST_USEFUL = 40;
const MOST_INVOCATIONS = 20;

/** The smallest changes that give an entry its whole text back, each tried on the listing. */
export function remediesFor(placement: Placement, listing: Listing, setup: Setup): string[] {
  const { candidate, status } = placement;
  const { name, length } = candidate;
  if (status === 'full') return [];
  if (status === 'name-only') {
    const layer = decidingLayer(setup.layers, ({ skillOverrides }) => own(skillOverrides, name));
    return [`Remove its "name-only" from skillOverrides in ${layerName(layer)}.`];
  }
  if (status === 'cut') {
    const shorten = `Shorten it by ${count(length - listing.cap, 'character')}.`;
    return [...(candidate.skill ? [shorten] : []), `Set skillListingMaxDescChars to ${length}.`];
  }
  const { turn } = placement;
  const room = (turn?.room ?? 0) - ': '.length;
  const shortened = candidate.skill && room >= SHORTEST_USEFUL && { ...candidate, length: 0, width: room };
  return [
    ...byInvoking(candidate, listing, setup),
    ...(shortened
      ? [`Shorten it to ${count(room, 'character')}${atWhoseCost(candidate, shortened, listing, setup)}.`]
      : []),
    ...byRaising(candidate, listing, setup),
  ];
}

function droppedWith(
  original: Candidate,
  changed: Candidate,
  listing: Listing,
  { client }: Setup,
  budget = listing.budget,
) {
  const candidates = listing.placements.map(({ candidate }) => (candidate === original ? changed : candidate));
  return droppedIn(allocate(candidates, { budget, cap: listing.cap }, client.behaviours));
}

function atWhoseCost(original: Candidate, changed: Candidate, listing: Listing, setup: Setup): string {
  const already = new Set(droppedIn(listing));
  const pushedOut = droppedWith(original, changed, listing, setup).filter((other) => !already.has(other));
  return pushedOut.length > 0 ? `, which pushes out ${someOf(pushedOut.map(({ name }) => name))}` : '';
}

function byInvoking(candidate: Candidate, listing: Listing, setup: Setup): string[] {
  const uses = own(setup.usage, candidate.name)?.usageCount ?? 0;
  const after = (times: number) => ({ ...candidate, score: uses + times });
  const times = leastPassing(1, MOST_INVOCATIONS, (tried) => {
    const changed = after(tried);
    return !droppedWith(candidate, changed, listing, setup).includes(changed);
  });
  if (times > MOST_INVOCATIONS) return [];
  const howOften = times === 1 ? 'once' : `${times} times, a minute apart,`;
  return [
    `Invoke /${candidate.name} ${howOften} to move it up the queue${atWhoseCost(candidate, after(times), listing, setup)}.`,
  ];
}

/** A larger budget can drop an entry that a smaller one kept, so the steps are tried in turn. */
function byRaising(candidate: Candidate, listing: Listing, setup: Setup): string[] {
  const { fraction, source } = budgetRuleOf(setup);
  if (fraction === null) return [`Raise ${BUDGET_VARIABLE} in ${source} to ${listing.needed}, which fits everything.`];
  const floor = listing.placements.find((placement) => placement.candidate === candidate)?.turn?.room ?? 0;
  for (let step = Math.floor(fraction * FRACTION_STEPS) + 1; step <= FRACTION_STEPS; step++) {
    const budget = budgetAt(step / FRACTION_STEPS, setup.model);
    // While the names alone are over budget, nothing can come back.
    if (budget - listing.budget + floor < 0) continue;
    if (droppedWith(candidate, candidate, listing, setup, budget).includes(candidate)) continue;
    return [`Set skillListingBudgetFraction to ${step / FRACTION_STEPS}, a budget of ${thousands(budget)}.`];
  }
  return [];
}

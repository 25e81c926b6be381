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
const STEPS_TRIED_IN_TURN = 20;

/** The smallest changes that give an entry its whole text back, each tried on the listing. */
export function remediesFor(placement: Placement, listing: Listing, setup: Setup): string[] {
  const { candidate, status } = placement;
  const { name, length } = candidate;
  if (status === 'full') {
    const { skill } = candidate;
    const hasNone = skill && !skill.description && skill.misreadings.length === 0;
    return hasNone ? ['Add a description that says what it does and when to use it.'] : [];
  }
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

/** A larger budget can drop an entry that a smaller one kept, so the nearest steps are tried in turn before bisecting. */
function byRaising(candidate: Candidate, listing: Listing, setup: Setup): string[] {
  const { fraction, source } = budgetRuleOf(setup);
  if (fraction === null) return [`Raise ${BUDGET_VARIABLE} in ${source} to ${listing.needed}, which fits everything.`];
  const budgetOf = (step: number) => budgetAt(step / FRACTION_STEPS, setup.model);
  const isBack = (step: number) =>
    !droppedWith(candidate, candidate, listing, setup, budgetOf(step)).includes(candidate);
  const first = Math.floor(fraction * FRACTION_STEPS) + 1;
  const near = Array.from({ length: STEPS_TRIED_IN_TURN }, (_, index) => first + index).find(isBack);
  const step = near ?? leastPassing(first + STEPS_TRIED_IN_TURN, FRACTION_STEPS, isBack);
  return step > FRACTION_STEPS
    ? []
    : [`Set skillListingBudgetFraction to ${step / FRACTION_STEPS}, a budget of ${thousands(budgetOf(step))}.`];
}

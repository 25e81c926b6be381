import type { Listing } from '../listing/types.ts';
import type { Setup } from '../setup/types.ts';
import { percent, someOf } from '../text/format.ts';
import type { Demotion } from './demotions.ts';
import type { Draft, FitChoices, PlanId } from './types.ts';
import { Workbench } from './workbench.ts';

export interface Problem {
  setup: Setup;
  listing: Listing;
  choices: FitChoices;
  demotions: Demotion[];
  /** The entries that the user wants kept. */
  kept: { name: string; length: number }[];
}

const HEADROOM = 0.1;
/** A description has mostly said when to use its skill by the first, and always by the second. */
const LOWEST_CAP = 250;
const GENTLE_CAP = 500;
const GENTLE_FRACTION = 0.03;
const TOO_SHORT_TO_CHOOSE_BY = 80;

const withCaution = ({ steps, cautions }: Draft, caution: string | false): Draft => ({
  steps,
  cautions: caution ? [...cautions, caution] : cautions,
});
const unless = (isGood: boolean, bench: Workbench, caution: string) =>
  withCaution(bench.draft(), !isGood && bench.draft().cautions.length === 0 && caution);

export const DRAFTERS: Record<PlanId, (problem: Problem) => Draft> = {
  /** Each lever is pulled gently before any is pulled hard. */
  balanced({ setup, listing, choices, demotions, kept }) {
    const bench = new Workbench(setup, listing, choices, 1 - HEADROOM);
    const { maxFraction = 1 } = choices;
    const floor = (cap: number) => Math.max(cap, ...kept.map(({ length }) => length));
    bench.demote(
      demotions.filter(({ losesNothing }) => losesNothing),
      { all: true },
    );
    bench.demote(demotions.filter(({ losesNothing, key }) => !losesNothing && key[0] !== 'enabledPlugins'));
    for (const [cap, fraction] of [
      [GENTLE_CAP, Math.min(GENTLE_FRACTION, maxFraction)],
      [LOWEST_CAP, maxFraction],
    ] as const) {
      if (bench.fits) break;
      bench.shorten(floor(cap));
      bench.raise(fraction);
      // The fraction moves in steps, and what the last one has to spare goes back to the descriptions.
      bench.shorten(floor(cap));
    }
    return unless(
      bench.fits,
      bench,
      `Even with a cap of ${floor(LOWEST_CAP)} and ${percent(maxFraction)} of the window, there is not 10% to spare.`,
    );
  },

  raise({ setup, listing, choices }) {
    const bench = new Workbench(setup, listing, choices);
    bench.raise(choices.maxFraction ?? 1);
    if (bench.fits || choices.maxFraction !== undefined)
      return unless(bench.fits, bench, 'That is as far as --max-fraction allows.');
    return { ...unless(false, bench, 'The listing is larger than the whole context window.'), steps: [] };
  },

  shorten({ setup, listing, choices, kept }) {
    const bench = new Workbench(setup, listing, choices);
    bench.shorten(1);
    if (!bench.fits)
      return { ...unless(false, bench, 'No cap is low enough: the names alone fill the budget.'), steps: [] };
    const cap = Number(bench.draft().steps[0]?.value);
    const keptButCut = kept.filter(({ length }) => length > cap).map(({ name }) => name);
    const draft = withCaution(
      bench.draft(),
      cap < TOO_SHORT_TO_CHOOSE_BY && `A cap of ${cap} leaves too little to choose a skill by.`,
    );
    return withCaution(draft, keptButCut.length > 0 && `The cap spares nobody, so it cuts ${someOf(keptButCut)} too.`);
  },

  demote({ setup, listing, choices, demotions }) {
    const bench = new Workbench(setup, listing, choices);
    bench.demote(demotions);
    return unless(
      bench.fits,
      bench,
      "Nothing shows that the rest is unwanted, and overrides do not reach plugins' skills.",
    );
  },
};

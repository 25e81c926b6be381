import { BUDGET_VARIABLE, FRACTION_STEPS } from '../client/limits.ts';
import { leastPassing, sum } from '../collections.ts';
import { lineWidth } from '../listing/allocate.ts';
import { budgetAt, fixedBudget } from '../listing/budget.ts';
import { mergeLayers } from '../listing/settings.ts';
import type { Candidate, Listing } from '../listing/types.ts';
import type { Setup } from '../setup/types.ts';
import { thousands } from '../text/format.ts';
import { displayWidth } from '../text/width.ts';
import type { Demotion } from './demotions.ts';
import { placeKey } from './placing.ts';
import type { Draft, FitChoices, Step } from './types.ts';

const CAP_KEY = ['skillListingMaxDescChars'];

/** A listing with three levers, each of which moves only as far as it must, and only where a setting can move it. */
export class Workbench {
  private readonly setup: Setup;
  private readonly listing: Listing;
  private readonly choices: FitChoices;
  /** The share of the budget that the listing may fill. */
  private readonly fill: number;
  private readonly candidates: Set<Candidate>;
  private readonly demoted: Step[] = [];
  private readonly obstacles = new Set<string>();
  private cap: number;
  private budget: { limit: number; step?: Step };

  constructor(setup: Setup, listing: Listing, choices: FitChoices, fill = 1) {
    this.setup = setup;
    this.listing = listing;
    this.choices = choices;
    this.fill = fill;
    this.candidates = new Set(listing.placements.map(({ candidate }) => candidate));
    this.cap = listing.cap;
    this.budget = { limit: listing.budget };
  }

  get fits(): boolean {
    return this.surplus(this.cap) <= 0;
  }

  /** Takes the demotions in order: all of them, or until the listing fits. */
  demote(demotions: readonly Demotion[], { all = false } = {}): void {
    let surplus = this.surplus(this.cap);
    for (const { key, value, reason, isLocal, candidates } of demotions) {
      if (!all && surplus <= 0) return;
      const step = this.place({ key, value, reason }, isLocal);
      if (!step) continue;
      this.demoted.push(step);
      for (const candidate of candidates) {
        this.candidates.delete(candidate);
        surplus -= this.costOf(candidate, this.cap);
        if (value !== 'name-only') continue;
        const label = `- ${candidate.name}`;
        const bare = {
          ...candidate,
          nameOnly: true,
          label,
          labelWidth:
            candidate.labelWidth - displayWidth(candidate.label.slice(label.length), this.setup.client.behaviours),
        };
        this.candidates.add(bare);
        surplus += this.costOf(bare, this.cap);
      }
    }
  }

  /** Sets the largest cap, down to `floor`, at which the listing fits. */
  shorten(floor: number): void {
    const usual = this.listing.cap;
    if (floor >= usual || !this.place({ key: CAP_KEY, value: floor, reason: '' })) return;
    this.cap = Math.max(floor, leastPassing(floor, usual, (cap) => this.surplus(cap) > 0) - 1);
  }

  /** Sets the smallest budget, up to `maxFraction` of the window, in which the listing fits. */
  raise(maxFraction: number): void {
    const { model, layers } = this.setup;
    const most = Math.floor(maxFraction * FRACTION_STEPS + 1e-9);
    const wanted = Math.ceil(this.needed(this.cap) / this.fill);
    const fraction =
      Math.min(
        most,
        leastPassing(1, most, (step) => budgetAt(step / FRACTION_STEPS, model) >= wanted),
      ) / FRACTION_STEPS;
    const isFixed = fixedBudget(mergeLayers(layers)) !== undefined;
    const limit = isFixed ? Math.min(wanted, budgetAt(maxFraction, model)) : budgetAt(fraction, model);
    if (this.fits || limit <= this.budget.limit) return;
    const reason = `makes the budget ${thousands(limit)}`;
    const step = this.place(
      isFixed
        ? { key: ['env', BUDGET_VARIABLE], value: String(limit), reason }
        : { key: ['skillListingBudgetFraction'], value: fraction, reason },
    );
    if (step) this.budget = { limit, step };
  }

  draft(): Draft {
    const reason = `keeps the first ${thousands(this.cap - 1)} characters of each description`;
    const capStep = this.cap < this.listing.cap ? this.place({ key: CAP_KEY, value: this.cap, reason }) : undefined;
    return {
      steps: [this.budget.step, capStep, ...this.demoted].filter((step) => step !== undefined),
      cautions: [...this.obstacles],
    };
  }

  /** Its line, and the line break after it. */
  private costOf(candidate: Candidate, cap: number): number {
    return lineWidth(candidate, cap, this.setup.client.behaviours) + 1;
  }

  private needed(cap: number): number {
    return sum([...this.candidates], (candidate) => this.costOf(candidate, cap)) - 1;
  }

  private surplus(cap: number): number {
    return this.needed(cap) - Math.floor(this.budget.limit * this.fill);
  }

  private place(step: Omit<Step, 'scope'>, isLocal = false): Step | undefined {
    const { scope } = this.choices;
    if (step.key[0] === 'enabledPlugins' && scope === 'user') return undefined;
    const place = placeKey(step.key, scope ? [scope] : isLocal ? ['local'] : ['user', 'local'], this.setup.layers);
    if (typeof place === 'string') return { ...step, scope: place };
    this.obstacles.add(place.obstacle);
    return undefined;
  }
}

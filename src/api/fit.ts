import { type Fit, fitOf } from '../answers/fit.ts';
import { groupBy } from '../collections.ts';
import { changeSettings } from '../edit/settings-change.ts';
import type { ChangeSet } from '../edit/types.ts';
import { SkillsightError } from '../errors.ts';
import { outcomeOf } from '../fit/outcome.ts';
import type { FitChoices, Outcome, Plan, Step } from '../fit/types.ts';
import { type TallyOptions, tallyHistory } from '../history/tally.ts';
import { buildListing } from '../listing/listing.ts';
import type { SetupOptions } from '../setup/options.ts';
import { readSetup } from '../setup/read.ts';
import { settingsFileOf } from '../setup/settings-files.ts';

export interface FitOptions extends SetupOptions, FitChoices, Pick<TallyOptions, 'onProgress'> {}

/** Plans that get the dropped descriptions back. */
export async function fit(options: FitOptions = {}): Promise<Fit> {
  const setup = await readSetup(options);
  return fitOf(setup, buildListing(setup), tallyHistory(setup.places, setup.notes, options), options);
}

/** The changes that carry out a plan, or some of its steps, and what the listing is like after them. */
export async function planFit(
  { id, steps }: Pick<Plan, 'id' | 'steps'>,
  options: SetupOptions = {},
): Promise<ChangeSet & { outcome: Outcome }> {
  if (options.demo) throw new SkillsightError('The example set-up cannot be changed. Leave out --demo.');
  const setup = await readSetup(options);
  const toKey = ({ key, value }: Step) => ({ path: key, after: value });
  const files = [...groupBy(steps, ({ scope }) => settingsFileOf(scope, setup.places))].flatMap(([path, group]) =>
    changeSettings(path, () => group.map(toKey), setup.client.behaviours),
  );
  return { command: `fit --apply ${id}`, files, remarks: [], outcome: outcomeOf(steps, setup, buildListing(setup)) };
}

import { type Basis, basisOf } from '../answers/basis.ts';
import { type Entry, toEntry } from '../answers/entries.ts';
import { predictedLines } from '../listing/compare.ts';
import { buildListing } from '../listing/listing.ts';
import { LISTING_HEADER } from '../listing/recorded.ts';
import type { SetupOptions } from '../setup/options.ts';
import { readSetup } from '../setup/read.ts';

export interface ListingAnswer extends Basis {
  /** With its header. Built-in text that is known only by size appears as that size, in brackets. */
  text: string;
  entries: Entry[];
}

/** The listing as the model gets it. */
export async function listing(options: SetupOptions = {}): Promise<ListingAnswer> {
  const setup = await readSetup(options);
  const built = buildListing(setup);
  const lines = predictedLines(built);
  return {
    ...basisOf(setup),
    text: lines.length > 0 ? LISTING_HEADER + lines.join('\n') : '',
    entries: built.placements.map((placement) => toEntry(placement, built.cap)),
  };
}

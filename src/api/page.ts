import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pageOf } from '../answers/page.ts';
import { type TallyOptions, tallyHistory } from '../history/tally.ts';
import { renderHtml } from '../report/html.ts';
import { readTextFile } from '../setup/disk.ts';
import type { SetupOptions } from '../setup/options.ts';
import { readSetup } from '../setup/read.ts';

const asset = (path: string) => readFileSync(join(import.meta.dirname, '../../dist/page', path), 'utf8');

/** The report as one self-contained HTML page. */
export async function page(options: SetupOptions & Pick<TallyOptions, 'onProgress'> = {}): Promise<string> {
  const setup = await readSetup(options);
  const data = pageOf(setup, tallyHistory(setup.places, setup.notes, options), readTextFile);
  return renderHtml(data, { script: asset('page.js'), style: asset('page.css') });
}

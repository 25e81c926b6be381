import { findChromium } from '../../scripts/browser.ts';
import { PINNED, pinnedClient, UNMEASURED } from '../../scripts/pinned-clients.ts';

export default function prepare() {
  for (const version of [...PINNED, ...UNMEASURED]) pinnedClient(version);
  // Tests run with a PATH of their own.
  process.env.CHROMIUM = findChromium() ?? '';
  if (!process.env.CHROMIUM) console.warn("Chromium was not found, so the page's tests are skipped.");
}

import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { statOf } from '../src/setup/disk.ts';

/** CHROMIUM names the browser, else it is the `chromium` on PATH. */
export function findChromium(): string {
  const { CHROMIUM, PATH = '' } = process.env;
  const found =
    CHROMIUM ??
    PATH.split(delimiter)
      .map((folder) => join(folder, 'chromium'))
      .find(statOf);
  if (!found) throw new Error('Install Chromium, or set CHROMIUM to a Chromium-based browser.');
  return found;
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    env: { PATH: '/usr/bin:/bin', HOME: tmpdir() },
    args: ['--disable-background-networking', '--disable-quic'],
  });
}

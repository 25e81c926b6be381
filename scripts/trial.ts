import { captureListing } from '../src/probe/capture.ts';
import type { ConverseOptions } from '../src/probe/converse.ts';
import { withSandbox } from '../src/probe/sandbox.ts';

export type Trial = Omit<ConverseOptions, 'claude' | 'sandbox'> & { files?: Record<string, string | object> };

/** The listing of one start of the client, in a sandbox of its own. */
export function trial(claude: string, { files = {}, ...options }: Trial = {}) {
  return withSandbox((sandbox) => {
    sandbox.write(files);
    return captureListing({ claude, sandbox, ...options });
  });
}

import { type Audit, auditOf } from '../answers/audit.ts';
import type { SetupOptions } from '../setup/options.ts';
import { readSetup } from '../setup/read.ts';
import { referenceBytes } from '../setup/references.ts';

export interface AuditOptions extends SetupOptions {
  /** Also measure the reference files beside each skill. */
  references?: boolean;
}

/** Which descriptions reach Claude, and who spends the budget. */
export async function audit(options: AuditOptions = {}): Promise<Audit> {
  const setup = await readSetup(options);
  const answer = auditOf(setup);
  if (options.references) answer.size.referenceBytes = referenceBytes(setup.skills);
  return answer;
}

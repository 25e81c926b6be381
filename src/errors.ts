/** A failure that the user can put right. It is shown as a message, with no stack trace. */
export class SkillsightError extends Error {
  override name = 'SkillsightError';
}

/** The user stopped a run. */
export class Interruption extends SkillsightError {
  constructor() {
    super('Interrupted.');
  }
}

/** The `code` of a failed system call, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode, SkillsightError } from '../errors.ts';

/**
 * Runs a task while no other skillsight writes. Each run announces itself under its process id and then looks for
 * others, so two never both go ahead, and one that was killed blocks nobody.
 */
export function withLock<T>(folder: string, task: () => T): T {
  const writers = join(folder, 'writers');
  const own = join(writers, String(process.pid));
  mkdirSync(writers, { recursive: true });
  writeFileSync(own, '', { mode: 0o600 });
  try {
    for (const pid of readdirSync(writers)
      .map(Number)
      .filter((other) => other > 0 && other !== process.pid)) {
      if (isRunning(pid)) {
        throw new SkillsightError(
          `Another skillsight (process ${pid}) is changing files. Try again, or delete ${writers} if there is none.`,
        );
      }
      rmSync(join(writers, String(pid)), { force: true });
    }
    return task();
  } finally {
    rmSync(own, { force: true });
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

import { EXIT } from './command.ts';
import { run } from './run.ts';

export { run };

/** Hands the process to `run`. */
export async function main(): Promise<void> {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, is no failure.
    if (error.code === 'EPIPE') return;
    process.stderr.write(`skillsight: could not write the output (${error.code}).\n`);
    process.exit(EXIT.couldNotRun);
  });
  process.exitCode = await run(process.argv.slice(2), process);
}

import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { type Behaviours, behavioursOf } from '../client/behaviours.ts';
import { BASE_DIRECTORY } from '../client/limits.ts';
import { type Loss, LossTracker } from '../compaction/losses.ts';
import { composeReminder, type LocatedLoss } from '../compaction/reminder.ts';
import { readEvents } from '../history/events.ts';
import { readTextFile } from '../setup/disk.ts';
import { readJson } from '../setup/json.ts';
import type { Env } from '../setup/options.ts';
import { readFrontmatter } from '../skill/frontmatter.ts';

const inputSchema = v.object({ transcript_path: v.string(), cwd: v.optional(v.string()) });

/** Answers the client's SessionStart call after a compaction. Resolves to nothing when nothing was lost. */
export async function answerHook(stdin: string, env: Env): Promise<string> {
  const { transcript_path: transcript, cwd } = v.parse(inputSchema, JSON.parse(stdin));
  const tracker = new LossTracker(processStart(transcript, env));
  let version: string | undefined;
  readEvents(transcript, { bodies: true }, (event) => {
    if (event.kind === 'activity') version = event.version ?? version;
    else tracker.follow(event);
  });
  const behaviours = behavioursOf(version);
  const losses = await locate(tracker.losses(), behaviours, env.CLAUDE_PROJECT_DIR ?? cwd, env);
  if (losses.length === 0 && behaviours.resendsListing) return '';
  return JSON.stringify({
    hookSpecificOutput: {
      hookEventName: 'SessionStart',
      additionalContext: losses.length > 0 ? composeReminder(losses) : undefined,
      reloadSkills: behaviours.resendsListing ? undefined : true,
    },
  });
}

/** A transcript does not show a resume, but the client keeps a record of each running process beside its projects. */
function processStart(transcript: string, { CLAUDE_PID }: Env): number {
  const record = join(dirname(transcript), `../../sessions/${CLAUDE_PID ?? process.ppid}.json`);
  return readJson(record, v.object({ startedAt: v.number() }))?.value?.startedAt ?? 0;
}

/** A skill's text names its folder. A command's does not, and only then is the whole set-up read. */
async function locate(
  losses: Loss[],
  behaviours: Behaviours,
  cwd: string | undefined,
  env: Env,
): Promise<LocatedLoss[]> {
  const folderOf = ({ text }: Loss) =>
    text.startsWith(BASE_DIRECTORY) ? text.slice(BASE_DIRECTORY.length, text.indexOf('\n')) : undefined;
  const skills = losses.every(folderOf)
    ? []
    : await import('../setup/read.ts')
        .then(({ readSetup }) => readSetup({ cwd, env }))
        .then(
          (setup) => setup.skills,
          () => [],
        );
  return losses.map((loss) => {
    const folder = folderOf(loss);
    const path = folder ? join(folder, 'SKILL.md') : skills.find(({ name }) => name === loss.name)?.path;
    const text = path && readTextFile(path);
    return path && text
      ? { ...loss, file: { path, text, bodyStart: readFrontmatter(text, behaviours).bodyStart } }
      : loss;
  });
}

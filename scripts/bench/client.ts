import { NEWEST, pinnedClient } from '../pinned-clients.ts';
import { bench, skillsight, withSkills } from './measure.ts';

/** The commands that start the client. Memory is skillsight's own. */
export default function client(): Promise<void> {
  return withSkills(230, async (sandbox) => {
    for (const command of ['verify', 'probe cut', 'probe scale', 'probe budget', 'probe compaction']) {
      await bench(
        `${command}, ${NEWEST}`,
        skillsight(...command.split(' '), '--claude', pinnedClient(NEWEST)),
        sandbox,
      );
    }
  });
}

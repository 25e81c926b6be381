import { audit } from '../../api/audit.ts';
import { renderAudit } from '../../report/terminal/audit.ts';
import { defineCommand } from '../command.ts';
import { DEMO_FLAG, JSON_FLAG, print, SETUP_FLAGS, setupOptions, viewOf } from '../shared.ts';

export default defineCommand({
  flags: {
    all: { type: 'boolean', help: 'Show every entry, file and note' },
    ...JSON_FLAG,
    ...DEMO_FLAG,
    ...SETUP_FLAGS,
  },
  examples: ['skillsight', 'skillsight --demo --all', 'skillsight --model claude-haiku-4-5'],
  async run(call) {
    const answer = await audit({ ...setupOptions(call), references: call.flags.all });
    return print(call, answer, (_, terminal) => renderAudit(answer, terminal, viewOf(call)));
  },
});

import { audit } from '../../api/audit.ts';
import { renderAudit } from '../../report/terminal/audit.ts';
import { defineCommand } from '../command.ts';
import { DEMO_FLAG, JSON_FLAG, print, repeatedFlags, SETUP_FLAGS, setupOptions } from '../shared.ts';

export default defineCommand({
  flags: {
    all: { type: 'boolean', help: 'Show every entry, file and note' },
    ...JSON_FLAG,
    ...DEMO_FLAG,
    ...SETUP_FLAGS,
  },
  examples: ['skillsight', 'skillsight --demo --all', 'skillsight --model claude-haiku-4-5'],
  async run(call) {
    const all = call.flags.all ?? false;
    const answer = await audit({ ...setupOptions(call), references: all });
    return print(call, answer, (_, terminal) => renderAudit(answer, terminal, { all, flags: repeatedFlags(call) }));
  },
});

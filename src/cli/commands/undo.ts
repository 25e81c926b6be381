import { planUndo } from '../../api/changes.ts';
import { runChanges } from '../changes.ts';
import { defineCommand } from '../command.ts';
import { YES_FLAG } from '../confirm.ts';
import { JSON_FLAG } from '../shared.ts';

export default defineCommand({
  flags: { ...YES_FLAG, ...JSON_FLAG },
  examples: ['skillsight undo', 'skillsight undo --yes'],
  async run(call) {
    const changes = await planUndo({ env: call.host.env });
    const nothing = changes.undoes
      ? `Nothing of "${changes.command}" was left to take back.`
      : 'There is nothing to undo.';
    return runChanges(call, changes, { done: `"${changes.command}" is undone.`, nothing });
  },
});

import { conversation, history } from '../../api/history.ts';
import { SkillsightError } from '../../errors.ts';
import { DAY_MS } from '../../listing/score.ts';
import { renderConversation } from '../../report/terminal/conversation.ts';
import { renderHistory } from '../../report/terminal/history.ts';
import { defineCommand } from '../command.ts';
import { readingTranscripts, withProgress } from '../progress.ts';
import { JSON_FLAG, print, SETUP_FLAGS, setupOptions } from '../shared.ts';

const DAYS_IN: Record<string, number> = { h: 1 / 24, d: 1, w: 7 };

export default defineCommand({
  operands: { usage: '[CONVERSATION_ID]', most: 1 },
  flags: {
    last: { type: 'boolean', help: 'Show the last conversation' },
    since: { type: 'string', value: 'WHEN', help: 'Start at a date (2027-01-31) or a time ago (12h, 7d, 2w)' },
    project: { type: 'boolean', help: 'Count this project only, not all of them' },
    all: { type: 'boolean', help: "Show every skill, or a conversation's whole listing" },
    ...JSON_FLAG,
    ...SETUP_FLAGS,
  },
  examples: ['skillsight history', 'skillsight history --since 7d --project', 'skillsight history --last'],
  async run(call) {
    const { last, project, all = false } = call.flags;
    const [id] = call.operands;
    if (last || id !== undefined)
      return print(call, await conversation(id, setupOptions(call)), (answer, terminal) =>
        renderConversation(answer, terminal, all),
      );
    const options = { ...setupOptions(call), project, since: parseSince(call.flags.since) };
    const answer = await withProgress(call.host, (report) =>
      history({ ...options, onProgress: readingTranscripts(report) }),
    );
    return print(call, answer, (_, terminal) => renderHistory(answer, terminal, all));
  },
});

/** Only the ISO form of a date is taken, since 01/02/2027 could be either of two days. */
function parseSince(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const [, amount, unit = ''] = /^(\d+)([hdw])$/.exec(text) ?? [];
  const time = amount
    ? Date.now() - Number(amount) * (DAYS_IN[unit] ?? 0) * DAY_MS
    : /^\d{4}-\d\d-\d\d(T|$)/.test(text) && Date.parse(text);
  if (!time)
    throw new SkillsightError(`--since takes a date such as 2027-01-31, or a time ago such as 7d; got "${text}".`);
  return time;
}

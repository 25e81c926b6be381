import { randomUUID } from 'node:crypto';
import { describe, test } from 'vitest';
import { PINNED } from '../../scripts/pinned-clients.ts';
import { LISTING_HEADER } from '../../src/listing/recorded.ts';
import { converse } from '../../src/probe/converse.ts';
import { textsOf } from '../../src/probe/messages.ts';
import { given } from '../support/cli.ts';
import { longSkill, skill, skillsIn } from '../support/files.ts';
import { fillContext, obedientModel } from '../support/model.ts';
import { launchOf } from '../support/scenario.ts';

const RULE = 'Never deploy on a Friday.';
const CONFIG = "my config's folder";
const scenario = {
  files: {
    ...skillsIn(CONFIG, {
      long: longSkill(RULE, 'disable-model-invocation: true'),
      short: skill('d', '', 'You must sign each tag.\n'),
    }),
    [`${CONFIG}/commands/old.md`]: longSkill('Do not skip the review.'),
  },
  model: 'claude-haiku-4-5',
  env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: '100000', CLAUDE_CONFIG_DIR: `$ROOT/${CONFIG}` },
};

describe.concurrent.each(PINNED)('the guard on %s', (version) => {
  /** Gives a function that holds a conversation and resolves to its last request, as one text. */
  async function setUp(onTestFinished, { guarded = true } = {}) {
    const { sandbox, run, json } = given(scenario, onTestFinished);
    if (guarded) await run('guard', 'install', '--yes');
    const talk = async (prompts, args = []) => {
      const launch = {
        ...launchOf(sandbox, scenario, version),
        settings: { disableAllHooks: false },
        script: obedientModel(),
      };
      return textsOf((await converse({ ...launch, prompts, args: [...launch.args, ...args] })).requests.at(-1)).join(
        '\n',
      );
    };
    return { talk, json, sandbox };
  }

  const compactions = {
    manual: () => ['/compact', 'go on'],
    automatic: () => ['more', fillContext(), 'go on'],
  };
  const runs = Object.keys(compactions).flatMap((kind) => [
    [kind, false],
    [kind, true],
  ]);
  test.for(runs)('after %s compaction, guarded: %s', async ([kind, guarded], { expect, onTestFinished }) => {
    const { talk } = await setUp(onTestFinished, { guarded });
    const request = await talk(['first', '/long', ...compactions[kind]()]);
    expect(request).toContain('skill content truncated');
    expect(request.includes(RULE)).toBe(guarded);
  });

  test('it names the file and the line, also of a command, and again at a second compaction', async ({
    expect,
    onTestFinished,
  }) => {
    const { talk, json, sandbox } = await setUp(onTestFinished);
    const request = await talk(['/long', '/old', 'more', '/compact', 'more', 'more', '/compact', 'go on']);
    const { skills } = await json('compact', 'long', 'old');
    for (const { path, cutLine } of skills)
      expect(request).toContain(`Read ${sandbox.root}${path} from line ${cutLine}.`);
    expect(request.match(/Do not skip the review|Never deploy/g)).toEqual(['Do not skip the review', 'Never deploy']);
  });

  test('it brings back a skill that resuming forgot', async ({ expect, onTestFinished }) => {
    const { talk } = await setUp(onTestFinished);
    const id = randomUUID();
    await talk(['/short', 'more'], ['--session-id', id]);
    const request = await talk(['more', '/compact', 'go on'], ['--resume', id]);
    expect(request).not.toContain('### Skill: short');
    expect(request).toMatch(/short was dropped\n.*\nYou must sign each tag\./);
  });

  test('it adds nothing when no body was lost, and the listing is there once', async ({ expect, onTestFinished }) => {
    const { talk } = await setUp(onTestFinished);
    const request = await talk(['/short', 'more', '/compact', 'go on']);
    expect(request).not.toContain('SessionStart');
    expect(request.split(LISTING_HEADER)).toHaveLength(2);
  });
});

import { expect, test } from 'vitest';
import { flat, given } from '../support/cli.ts';
import {
  filesAt,
  marketplace,
  named,
  numbered,
  PROJECT,
  skill,
  skillsIn,
  USER,
  USER_SETTINGS,
  usage,
} from '../support/files.ts';

const crowded = {
  files: {
    ...numbered(Array.from({ length: 8 }, () => skill('x'.repeat(450)))),
    [USER_SETTINGS]: { model: 'claude-haiku-4-5' },
  },
};
const statusOf = async (json, ...args) => (await json('why', 's07', ...args)).matches[0].status;

test('a dropped entry has its rank and its lost text', async () => {
  const [match] = (await given(crowded).json('why', 's07')).matches;
  expect(match).toMatchObject({ status: 'dropped', line: '- s07', lost: 'x'.repeat(450), rank: { place: 8, of: 10 } });
});

test('each remedy for a dropped entry works, and nothing smaller does', async () => {
  const { json, sandbox } = given(crowded);
  const [invoke, shorten, raise] = (await json('why', 's07')).matches[0].remedies;

  const fraction = Number(/Fraction to ([\d.]+),/.exec(raise)[1]);
  const withFraction = (value) => statusOf(json, '--settings', JSON.stringify({ skillListingBudgetFraction: value }));
  expect([await withFraction(fraction), await withFraction(fraction - 0.001)]).toEqual(['full', 'dropped']);

  const length = Number(/Shorten it to (\d+)/.exec(shorten)[1]);
  for (const [tried, status] of [
    [length, 'full'],
    [length + 1, 'dropped'],
  ]) {
    sandbox.write(skillsIn(USER, { s07: skill('x'.repeat(tried)) }));
    expect(await statusOf(json)).toBe(status);
  }

  expect(invoke).toBe('Invoke /s07 once to move it up the queue, which pushes out s02.');
  sandbox.write({ ...crowded.files, ...usage({ s07: [1, 0] }) });
  expect(await statusOf(json)).toBe('full');
});

test('a cut entry has the text past the cap', async () => {
  const [match] = (await given({ files: skillsIn(USER, { a: skill(`${'x'.repeat(1535)}tail`) }) }).json('why', 'a'))
    .matches;
  expect(match).toMatchObject({
    status: 'cut',
    lost: 'tail',
    remedies: ['Shorten it by 3 characters.', 'Set skillListingMaxDescChars to 1539.'],
  });
});

test('a shadowed skill is shown after the one that wins', async () => {
  const { matches } = await given({ files: { ...named(USER, 'a'), ...named(PROJECT, 'a') } }).json('why', '/a');
  expect(matches.map(({ scope, reason }) => [scope, reason])).toEqual([
    ['user', 'reaches Claude in full'],
    ['project', `is shadowed by the user skill /${USER}/skills/a/SKILL.md`],
  ]);
});

test.for([
  ['.claude/skills/a', 'a reaches Claude in full'],
  ['.claude/skills/a/SKILL.md', 'a reaches Claude in full'],
  ['.claude/skills/ops/deep/SKILL.md', 'deep is nested too deep'],
  ['skills/loose/SKILL.md', 'is not in a place that Claude Code reads skills from'],
  ['tool', 'on:tool reaches Claude in full'],
  ['off:tool', 'off is a plugin that is not enabled here'],
])('%s is explained', async ([query, expected]) => {
  const files = {
    ...filesAt('project', '.claude/skills/a/SKILL.md', '.claude/skills/ops/deep/SKILL.md', 'skills/loose/SKILL.md'),
    ...marketplace(['on', 'off']),
    ...named('mk/on', 'tool'),
    [`${PROJECT}/settings.json`]: { enabledPlugins: { 'off@mk': false } },
  };
  expect(flat(await given({ files }).text('why', query))).toContain(expected);
});

test('an unknown name gets suggestions', async () => {
  const { stderr, status } = await given({ files: named(USER, 'sql-review') }).run('why', 'sql-reveiw');
  expect([stderr, status]).toEqual([
    'skillsight: No skill or file is called "sql-reveiw". Did you mean sql-review?\n',
    2,
  ]);
});

test('a skill with no description is told to add one', async () => {
  const [match] = (await given({ files: skillsIn(USER, { a: 'Only a body' }) }).json('why', 'a')).matches;
  expect(match).toMatchObject({ line: '- a: Only a body', remedies: [expect.stringMatching(/^Add a description/)] });
});

test('text under a misspelt key is not said to arrive in full', async () => {
  const a = '---\ndescription: Deploys\nwhen-to-use: On release\n---\nBody';
  const [match] = (await given({ files: skillsIn(USER, { a }) }).json('why', 'a')).matches;
  expect(match).toMatchObject({
    line: '- a: Deploys',
    reason: 'is listed, but not as it was written',
    misreadings: [{ line: 3, fix: 'Spell it when_to_use.' }],
  });
});

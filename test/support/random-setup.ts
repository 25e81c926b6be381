import {
  budgetOf,
  catalogue,
  enabling,
  known,
  manifest,
  PROJECT,
  USER,
  USER_SETTINGS,
  usage,
  workflow,
} from './files.ts';
import { seeded } from './random.ts';

const NAMES =
  'pdf sql-review deploy Deploy a_b a.b plan 10 9 日本 écrire loop init help review api-docs x:y test2 z'.split(' ');
const PLAIN = 'use when the user asks to review build deploy test files data report and for with each'.split(' ');
const ODD = [
  '漢字です',
  '한국어',
  'हिन्दी',
  'สวัสดี',
  'می\u200cخواهم',
  'ü',
  '😀',
  '⚠️',
  '👩🏽‍💻',
  '🇯🇵',
  '—',
  '→',
  '<tag>',
  '«a»',
  'a\u00a0b',
  'a\u200bb',
];
const RISKY = [
  'note:',
  '#tag',
  '"quoted"',
  "it's",
  '[x]',
  '{y}',
  '*',
  '&',
  '`code`',
  '|',
  '>',
  '---',
  '\\',
  '@me',
  '100%',
  '!',
];
const EXTRAS = [
  ...[
    'disable-model-invocation: true',
    'disable-model-invocation: "yes"',
    'user-invocable: false',
    'paths: src/**',
    'context: fork',
  ],
  ...[
    'argument-hint: [a] [b]',
    'allowed-tools: [Read, Grep]',
    'metadata:\n  version: 1.0\n  tags:\n    - a',
    'stray text',
    '# comment',
    'tags:\n\t- a',
  ],
];
const OVERRIDES = ['on', 'name-only', 'user-invocable-only', 'off'];

/** A set-up that mixes scopes, plugins, usage, overrides, broken frontmatter and other scripts. */
export function randomSetup(seed, { budget, most = 14 } = {}) {
  const { between, pick, chance, times } = seeded(seed);
  const words = () => {
    const [odd, risky] = [chance(0.3), chance(0.25)];
    const word = () => pick(odd && chance(0.2) ? ODD : risky && chance(0.1) ? RISKY : PLAIN);
    return times(pick([3, 12, 30, 60, 120, 380]), word).join(' ');
  };
  const value = () =>
    pick([
      words,
      words,
      words,
      () => JSON.stringify(words()),
      () => `'${words()}'`,
      () => `${pick(['|', '>', '>-'])}\n  ${words()}\n  ${words()}`,
      () => `${words()}\n  ${words()}`,
    ])();
  const name = () => pick(NAMES) + (chance(0.6) ? between(0, most) : '');
  const file = (own) => {
    const lines = [
      chance(0.6) && `name: ${chance(0.4) ? own : name()}`,
      chance(0.92) && `description: ${value()}`,
      chance(0.2) && `when_to_use: ${value()}`,
      ...times(between(0, 2), () => chance(0.4) && pick(EXTRAS)),
    ];
    const text = `${chance(0.03) ? '\ufeff' : ''}---\n${lines.filter(Boolean).join('\n')}\n---\n# ${words()}\n`;
    return chance(0.1) ? text.replaceAll('\n', '\r\n') : text;
  };

  const files = {};
  const listed = ['init', 'security-review', 'dataviz'];
  const fill = (folder, prefix = '') => {
    // Two folders of one plugin that rewrite to one name win in turns, so plugins get names that need no rewriting.
    const names = times(between(0, most), name).filter((each) => !prefix || /^[\w-]+$/.test(each));
    for (const each of names)
      files[
        chance(0.75) ? `${folder}/skills/${each}/SKILL.md` : `${folder}/commands/${chance(0.3) ? 'ns/' : ''}${each}.md`
      ] = file(each);
    listed.push(...names.map((each) => prefix + each));
  };
  for (const folder of [USER, PROJECT, 'project/sub/.claude', 'add/.claude']) fill(folder);
  if (chance(0.3)) files[`${pick([USER, PROJECT])}/workflows/w.js`] = workflow(pick(['flow', 'plan', 'loop']), words());

  const plugins = times(between(0, 3), (index) => `p${3 - index}`);
  for (const plugin of [...plugins, 'dev']) {
    const root = plugin === 'dev' ? plugin : `mk/${plugin}`;
    Object.assign(files, manifest(root, { name: plugin }));
    fill(root, `${plugin}:`);
  }
  const overrides = () => ({
    skillOverrides: Object.fromEntries(times(between(0, 4), () => [pick(listed), pick(OVERRIDES)])),
  });
  Object.assign(
    files,
    catalogue(
      'mk',
      plugins.map((plugin) => ({ name: plugin, source: `./${plugin}` })),
    ),
    known('mk'),
    // Whole weeks apart or past the floor, so that no two scores swap in the moment between two runs.
    usage(
      Object.fromEntries(
        times(between(0, most), (index) => [pick(listed), [between(1, 9) * 7 + index / 100, pick([1, 8, 15, 60])]]),
      ),
    ),
    {
      [USER_SETTINGS]: {
        ...overrides(),
        ...enabling(...plugins.filter(() => chance(0.85))),
        ...(chance(0.2) && { skillListingMaxDescChars: between(20, 2000) }),
        ...(chance(0.15) && { disableBundledSkills: true }),
      },
      [`${PROJECT}/settings.json`]: { ...overrides(), ...(chance(0.1) && { model: 5 }) },
      [`${PROJECT}/settings.local.json`]: {
        ...overrides(),
        ...(!budget && chance(0.3) && { skillListingBudgetFraction: between(1, 30) / 1000 }),
      },
    },
  );
  return {
    files,
    folders: ['project/.git', 'project/sub', 'add'],
    cwd: pick(['project', 'project/sub']),
    addDirs: chance(0.4) ? ['add'] : [],
    pluginDirs: chance(0.4) ? ['dev'] : [],
    model: budget ? modelWith(budget) : pick([undefined, 'claude-haiku-4-5', 'sonnet']),
    env: !budget && chance(0.4) ? budgetOf(between(1, 20_000)) : {},
  };
}

/** A model that has this budget on every pinned client. */
export const modelWith = (budget) => ({ 8000: 'claude-haiku-4-5', 30000: 'opus[1m]' })[budget];

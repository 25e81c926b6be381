import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/commands.ts';
import { BIN, given } from '../support/cli.ts';
import { numbered, skill } from '../support/files.ts';
import { envOf } from '../support/scenario.ts';

function shell(line) {
  const { sandbox } = given({ files: numbered(Array.from({ length: 300 }, () => skill('x'.repeat(1000)))) });
  const env = envOf(sandbox, { NODE: process.execPath, BIN, SLASH_COMMAND_TOOL_CHAR_BUDGET: '900000' });
  return spawnSync('/bin/bash', ['--norc', '-o', 'pipefail', '-c', `skillsight() { "$NODE" "$BIN" "$@"; }; ${line}`], {
    cwd: sandbox.project,
    env,
    encoding: 'utf8',
  });
}

test('a reader that stops early is no failure', () => {
  expect(shell('skillsight --json | /usr/bin/head -c 1')).toMatchObject({ stdout: '{', stderr: '', status: 0 });
});

test('a slow reader gets everything', () => {
  const { stdout } = shell('skillsight --json | { /usr/bin/sleep 0.5; /usr/bin/cat; }');
  expect(JSON.parse(stdout).entries.length).toBeGreaterThan(300);
});

test('a full disk is one line and exit 2', () => {
  expect(shell('skillsight > /dev/full')).toMatchObject({
    stderr: expect.stringMatching(/^skillsight: .*ENOSPC.*\n$/),
    status: 2,
  });
});

test.for(Object.keys(COMMANDS))('%s --help has an example, and fits 80 columns', async (name) => {
  const help = await given().text(name, '--help');
  expect(help).toMatch(new RegExp(`\nExamples\n  skillsight${name === 'audit' ? '\n' : ` ${name}`}`));
  expect(help.split('\n').filter((line) => line.length > 80)).toEqual([]);
});

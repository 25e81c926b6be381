import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { installed } from '../npm-cache.ts';
import { bench, ratio, skillsight, withSkills } from './measure.ts';
import { recordConversation, writeTranscripts } from './transcripts.ts';

const GIGABYTE = 1e9;
const CCUSAGE = `@ccusage/ccusage-${process.platform}-${process.arch}`;

const PARSE_EVERY_LINE = `const fs = require('fs'), root = process.argv[1];
for (const file of fs.readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.jsonl')))
  for (const line of fs.readFileSync(root + '/' + file, 'utf8').split('\\n')) if (line) JSON.parse(line);`;

export default async function history(): Promise<void> {
  const conversation = await recordConversation();
  await withSkills(230, async (sandbox) => {
    writeTranscripts(sandbox.home, conversation, GIGABYTE);
    const ours = await bench('history, 1 GB', skillsight('history'), sandbox);
    await bench('skillsight, 230 skills beside 1 GB', skillsight(), sandbox);
    const program = join(installed(CCUSAGE, '20.0.24'), 'bin/ccusage');
    chmodSync(program, 0o755);
    ratio(
      'speed against ccusage',
      ours,
      await bench(
        'ccusage 20.0.24 (native), 1 GB',
        { program, args: ['claude', 'daily', '--offline', '--json'] },
        sandbox,
      ),
    );
    const parseAll = { args: ['-e', PARSE_EVERY_LINE, join(sandbox.home, '.claude/projects')] };
    ratio('speed against that', ours, await bench('JSON.parse of every line, 1 GB', parseAll, sandbox));
    writeTranscripts(sandbox.home, conversation, 10 * GIGABYTE);
    await bench('history, 10 GB', skillsight('history'), sandbox);
  });
}

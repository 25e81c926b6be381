import { parseArgs } from 'node:util';
import { SkillsightError } from '../errors.ts';
import type { Call, Command } from './command.ts';

/** Parses one command's arguments, with errors that say what to type instead. */
export async function parseArguments(name: string, command: Command, args: string[]): Promise<Omit<Call, 'host'>> {
  const { values, positionals, tokens } = parseArgs({ args, options: command.flags, strict: false, tokens: true });
  const refuse = (problem: string) => new SkillsightError(`${problem} See: skillsight ${name} --help`);

  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const flag = Object.hasOwn(command.flags, token.name) ? command.flags[token.name] : undefined;
    if (!flag) {
      const { didYouMean } = await import('../text/suggest.ts');
      throw refuse(
        `Unknown flag ${token.rawName}.${didYouMean(
          token.rawName,
          Object.keys(command.flags).map((known) => `--${known}`),
        )}`,
      );
    }
    const hasValue =
      token.value !== undefined && token.value !== '' && (token.inlineValue || !token.value.startsWith('--'));
    if (hasValue !== (flag.type === 'string'))
      throw refuse(`${token.rawName} ${hasValue ? 'takes no value' : `needs a value: ${flag.value}`}.`);
  }
  const { usage, least = 0, most = Number.POSITIVE_INFINITY } = command.operands ?? { most: 0 };
  if (positionals.length < least) throw refuse(`skillsight ${name} needs ${usage}.`);
  if (positionals.length > most) throw refuse(`Unexpected argument "${positionals[most]}".`);
  return { flags: values as Call['flags'], operands: positionals };
}

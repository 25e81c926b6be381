import { type BaseIssue, type GenericSchema, type InferOutput, safeParse } from 'valibot';
import { errorMessage } from '../errors.ts';
import { lineAt } from '../text/lines.ts';
import { readBytes } from './disk.ts';
import type { Flaw } from './types.ts';

const MOST_BYTES = 64 * 1024 * 1024;

export type Parsed<T> = { value: T; flaw?: undefined } | { value?: undefined; flaw: Flaw };

/** Reads and validates a JSON file. `undefined` when there is none. */
export function readJson<Schema extends GenericSchema>(
  path: string,
  schema: Schema,
  decode: (bytes: Buffer) => string = (bytes) => bytes.toString().replace(/^\ufeff/, ''),
): Parsed<InferOutput<Schema>> | undefined {
  const file = readBytes(path, MOST_BYTES);
  if ('bytes' in file) return parseJson(decode(file.bytes), schema);
  return file.cause === 'missing' ? undefined : { flaw: { message: `it ${file.reason}`, line: 1 } };
}

export function parseJson<Schema extends GenericSchema>(text: string, schema: Schema): Parsed<InferOutput<Schema>> {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    return { flaw: syntaxFlaw(text, error) };
  }
  const result = safeParse(schema, json, { abortEarly: true });
  return result.success ? { value: result.output } : { flaw: valueFlaw(text, result.issues[0]) };
}

/** V8's own message quotes the text around the fault, which may be a secret, so only its position is used. */
function syntaxFlaw(text: string, error: unknown): Flaw {
  if (text.startsWith('\ufeff')) return { message: 'it starts with a byte-order mark', line: 1 };
  const unquoted = text.replace(/"(?:[^"\\\n]|\\.)*"/g, (string) => '"'.padEnd(string.length));
  const habit = /\/[/*]|,(?=\s*[\]}])/.exec(unquoted);
  const position = Number(/at position (\d+)/.exec(errorMessage(error))?.[1] ?? habit?.index ?? text.length);
  if (!habit || habit.index > position) return { message: 'it is not valid JSON', line: lineAt(text, position) };
  const what = habit[0] === ',' ? 'a trailing comma' : 'a comment';
  return { message: `it has ${what}, which JSON does not allow`, line: lineAt(text, habit.index) };
}

function valueFlaw(text: string, issue: BaseIssue<unknown>): Flaw {
  const keys = issue.path?.map(({ key }) => String(key)) ?? [];
  const offset = keys.reduce((from, key) => Math.max(from, text.indexOf(JSON.stringify(key), from)), 0);
  const subject = keys.length > 0 ? keys.join('.') : 'the top level';
  return { message: `${subject} ${expectation(issue)}`, line: lineAt(text, offset) };
}

function expectation(issue: BaseIssue<unknown>): string {
  if (issue.input === undefined) return 'is missing';
  // Our own messages start with "must". Valibot's quote the value.
  return issue.message.startsWith('must') ? issue.message : `must be ${issue.expected ?? `a valid ${issue.type}`}`;
}

export function describeFlaw({ message, line }: Flaw): string {
  return `${message} (line ${line})`;
}

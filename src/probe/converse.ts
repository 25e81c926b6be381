import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { errorMessage, SkillsightError } from '../errors.ts';
import { isolatedEnv, isolatingSettings } from './isolation.ts';
import type { MessagesRequest } from './messages.ts';
import { type Script, startMockApi } from './mock-api.ts';
import type { Sandbox } from './sandbox.ts';

export interface ConverseOptions {
  /** Path of the client's executable. */
  claude: string;
  sandbox: Sandbox;
  /** Sent one after the other, each when the last has been answered. */
  prompts?: string[];
  script?: Script;
  cwd?: string;
  args?: string[];
  env?: Record<string, string>;
  /** Laid over the isolating `--settings`. */
  settings?: { env?: object; [key: string]: unknown };
  timeoutMs?: number;
}

/** A line of the client's stream-json output. */
export interface ClientEvent {
  type: string;
  subtype?: string;
  [key: string]: unknown;
}

export interface Exchange {
  requests: MessagesRequest[];
  events: ClientEvent[];
}

const PRINT_MODE = '-p --verbose --input-format stream-json --output-format stream-json --strict-mcp-config'.split(' ');

/** Holds one conversation with the real client against a mock API, and returns what the client sent. */
export async function converse(options: ConverseOptions): Promise<Exchange> {
  const { sandbox, args = [] } = options;
  const api = await startMockApi(options.script);
  try {
    const isolating = isolatingSettings(api.url);
    const settings = { ...isolating, ...options.settings, env: { ...options.settings?.env, ...isolating.env } };
    const events = await drive({
      ...options,
      cwd: options.cwd ?? sandbox.project,
      args: [...args, ...PRINT_MODE, '--settings', JSON.stringify(settings)],
      env: { ...options.env, ...isolatedEnv(sandbox, api.url) },
    });
    return { requests: api.requests, events };
  } finally {
    api.close();
  }
}

async function drive({ claude, args, cwd, env, prompts = ['hi'], timeoutMs = 60_000 }: ConverseOptions) {
  const child = spawn(claude, args ?? [], { cwd, env, timeout: timeoutMs, killSignal: 'SIGKILL' });
  const events: ClientEvent[] = [];
  const waiting = [...prompts];
  const sendNext = () => {
    const content = waiting.shift();
    if (content === undefined) child.stdin.end();
    else child.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`);
  };
  // A client that exits early breaks the pipe. Its exit status says more.
  child.stdin.on('error', () => {});
  createInterface(child.stdout).on('line', (line) => {
    if (!line.startsWith('{')) return;
    const event: ClientEvent = JSON.parse(line);
    events.push(event);
    if (event.type === 'result') sendNext();
  });
  sendNext();
  const stderr = text(child.stderr);
  const [status] = await once(child, 'close').catch((error) => {
    throw new SkillsightError(`Could not start ${claude}: ${errorMessage(error)}`);
  });
  if (child.killed) throw new SkillsightError(`${claude} did not finish within ${timeoutMs / 1000} s.`);
  if (status !== 0) throw new SkillsightError(`${claude} failed (exit ${status}): ${(await stderr).trim()}`);
  return events;
}

import { homedir } from 'node:os';

export type Env = Readonly<Record<string, string | undefined>>;

/** Which set-up to read. The last three mean what the client's flags mean, which makes any question a what-if. */
export interface SetupOptions {
  /** Where Claude Code would be started. Defaults to the working directory. */
  cwd?: string;
  /** The environment that it would be started with. Defaults to this process's. */
  env?: Env;
  /** The time, in epoch milliseconds, against which usage decays. */
  now?: number;
  /** Read the example set-up that ships in the package, and nothing of the user's. */
  demo?: boolean;
  model?: string;
  clientVersion?: string;
  /** Path of the client's executable, instead of the `claude` on PATH. */
  claude?: string;
  addDirs?: string[];
  pluginDirs?: string[];
  /** JSON, or the path of a settings file. */
  settings?: string;
}

export function environmentOf({ demo, env = process.env }: SetupOptions): Env {
  return demo ? {} : env;
}

export function homeFolder(env: Env): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
}

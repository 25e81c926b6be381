import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

/**
 * Loads the CLI's bundled chunks with the bytecode that the build saved beside them, which spares a quarter of an
 * audit's time. V8 ignores bytecode from another version of itself, and then compiles as usual.
 */
export function chunkLoader(folder: string, requireBuiltIn: (name: string) => unknown) {
  const chunks = new Map<string, { script: Script; exports: object }>();

  function load(name: string): unknown {
    if (!name.startsWith('./')) return requireBuiltIn(name);
    const filename = folder + name.slice(1);
    let chunk = chunks.get(filename);
    if (!chunk) {
      const source = `(function(exports, require, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
      const cachedData = existsSync(`${filename}.bytecode`) ? readFileSync(`${filename}.bytecode`) : undefined;
      chunk = { script: new Script(source, { filename, cachedData }), exports: {} };
      chunks.set(filename, chunk);
      chunk.script.runInThisContext()(chunk.exports, load, folder);
    }
    return chunk.exports;
  }
  return { chunks, loadMain: () => load('./main.cjs') as typeof import('./main.ts') };
}

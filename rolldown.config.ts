import { readFileSync } from 'node:fs';
import { defineConfig, type Plugin, type RolldownOptions } from 'rolldown';
import { bundledLicences } from './scripts/licences.ts';

// Libraries are bundled: an install pulls in nothing else, and start-up opens few files.
const forNode = {
  platform: 'node',
  resolve: { mainFields: ['module', 'main'] },
  plugins: [bundledLicences()],
} satisfies RolldownOptions;

const GUARD_BANNER = '/*! Written by `skillsight guard install`. Remove it with `skillsight guard uninstall`. */';

const stylesheet: Plugin = {
  name: 'stylesheet',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'page.css', source: readFileSync('src/report/page/page.css') });
  },
};

export default defineConfig([
  {
    ...forNode,
    input: { bin: 'src/bin.ts' },
    // CommonJS spares the start-up of Node's module loader.
    output: {
      dir: 'dist/cli',
      format: 'cjs',
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].cjs',
      cleanDir: true,
      minify: true,
    },
  },
  {
    ...forNode,
    input: 'src/guard/main.ts',
    output: {
      dir: 'dist/guard',
      format: 'cjs',
      entryFileNames: 'guard.cjs',
      codeSplitting: false,
      minify: true,
      banner: GUARD_BANNER,
    },
  },
  {
    input: 'src/report/page/main.tsx',
    platform: 'browser',
    plugins: [bundledLicences(), stylesheet],
    output: { dir: 'dist/page', format: 'iife', entryFileNames: 'page.js', minify: true },
  },
  { ...forNode, input: { index: 'src/index.ts' }, output: { dir: 'dist/lib', cleanDir: true } },
]);

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'rolldown';

/** Ships the licence of each library that ends up in a bundle. */
export function bundledLicences(): Plugin {
  return {
    name: 'bundled-licences',
    generateBundle() {
      const folders = [...this.getModuleIds()].flatMap(
        (id) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? [],
      );
      const notices = [...new Set(folders)].sort().map((folder) => {
        const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
        const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
        return `${name}\n\n${file ? readFileSync(join(folder, file), 'utf8') : license}`;
      });
      this.emitFile({ type: 'asset', fileName: 'LICENCES.txt', source: notices.join('\n\n') });
    },
  };
}

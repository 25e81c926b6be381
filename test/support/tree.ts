import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';

/** Every path below a folder with its mode and content, for telling whether anything changed. */
export function treeOf(folder, prefix = '') {
  const items = readdirSync(folder).map((name) => {
    const [path, key] = [join(folder, name), prefix + name];
    const stats = lstatSync(path);
    if (stats.isDirectory()) return { [`${key}/`]: stats.mode, ...treeOf(path, `${key}/`) };
    return {
      [key]: `${stats.mode} ${stats.isFile() ? readFileSync(path, 'latin1') : stats.isSymbolicLink() && readlinkSync(path)}`,
    };
  });
  return Object.assign({}, ...items);
}

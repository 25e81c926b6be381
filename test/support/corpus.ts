import { skillsOf } from '../../scripts/corpus.ts';
import { catalogue, enabling, known, skillsIn, USER, USER_SETTINGS } from './files.ts';

const CATALOGUE = '.claude-plugin/marketplace.json';

export const asUserSkills = (repository) => ({ files: skillsIn(USER, Object.fromEntries(skillsOf(repository))) });

/** With every plugin enabled whose files are in the repository. One that has no marketplace becomes a single plugin. */
export function asMarketplace({ files }) {
  const own = files[CATALOGUE] && JSON.parse(files[CATALOGUE].toString());
  const plugins = own?.plugins.filter(({ source }) => typeof source === 'string') ?? [{ name: 'whole', source: './' }];
  return {
    files: {
      ...Object.fromEntries(Object.entries(files).map(([path, content]) => [`mk/${path}`, content])),
      ...catalogue('mk', plugins, { metadata: own?.metadata }),
      ...known('mk'),
      [USER_SETTINGS]: enabling(...plugins.map(({ name }) => name)),
    },
  };
}

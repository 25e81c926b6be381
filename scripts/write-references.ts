/** `npm run docs` */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { references } from './references.ts';

for (const [path, content] of Object.entries(references()))
  writeFileSync(join(import.meta.dirname, '..', path), content);

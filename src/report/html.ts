import { createHash } from 'node:crypto';
import type { PageData } from '../answers/page.ts';

export interface PageAssets {
  script: string;
  style: string;
}

/** One file that needs nothing else, and whose policy forbids it to fetch anything or to run any other script. */
export function renderHtml(data: PageData, { script, style }: PageAssets): string {
  const hash = (source: string) => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
  const policy = `default-src 'none'; img-src data:; script-src ${hash(script)}; style-src ${hash(style)}`;
  const home = new RegExp(`${data.home.replace(/[^\w]/g, '\\$&')}(?![\\w.-])`, 'g');
  const withTilde = (_: string, value: unknown) =>
    typeof value === 'string' && data.home.length > 1 ? value.replace(home, '~') : value;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>skillsight: what of your skills Claude gets</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<main><noscript>This report needs JavaScript. Running <code>skillsight --all</code> gives the same as text.</noscript></main>
<script id="data" type="application/json">${JSON.stringify(data, withTilde).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</html>
`;
}

import { BASE_DIRECTORY, CUT_MARKER, HOOK_OUTPUT } from '../client/limits.ts';
import { sum } from '../collections.ts';
import { lineAt } from '../text/lines.ts';
import type { Loss } from './losses.ts';
import { outline } from './outline.ts';
import { findRules } from './rule-lines.ts';

export interface LocatedLoss extends Loss {
  file?: { path: string; text: string; bodyStart: number };
}

const OPENING =
  'Compaction removed parts of the skills below, which were invoked earlier in this conversation (most recent first). ' +
  'Their rules still apply. Before more work that a skill covers, read the rest of it from its file.';
/** Kept free for the lines that say what did not fit. */
const OMISSION_ROOM = 60;

/** What the guard tells Claude, within the hook's limit. */
export function composeReminder(losses: readonly LocatedLoss[]): string {
  const parts = losses.map(describeLoss);
  let room = HOOK_OUTPUT - OPENING.length - OMISSION_ROOM;
  const named = parts.filter(({ heading }) => {
    room -= heading.length + OMISSION_ROOM;
    return room >= 0;
  });
  room = HOOK_OUTPUT - OPENING.length - OMISSION_ROOM - sum(named, ({ heading }) => heading.length + OMISSION_ROOM);

  // Each skill gets an equal share first, so that a long recent one cannot crowd out the others. What is left goes by recency.
  const shown = new Set<object>();
  for (const share of [Math.floor(room / named.length), Infinity]) {
    for (const { rules } of named) {
      let allowance = Math.min(share, room);
      for (const rule of rules.toSorted((a, b) => b.weight - a.weight)) {
        const cost = rule.text.length + 1;
        if (shown.has(rule) || cost > allowance) continue;
        shown.add(rule);
        allowance -= cost;
        room -= cost;
      }
    }
  }
  const sections = named.map(({ heading, rules }) => {
    const quoted = rules.filter((rule) => shown.has(rule)).map(({ text }) => text);
    return [
      heading,
      ...quoted,
      ...(rules.length > quoted.length ? [`(${rules.length - quoted.length} more rules are in the file.)`] : []),
    ].join('\n');
  });
  const unnamed = parts.length - named.length;
  return [OPENING, ...sections, ...(unnamed > 0 ? [`(${unnamed} older skills were removed too.)`] : [])].join('\n\n');
}

function describeLoss(loss: LocatedLoss) {
  const { name, keptChars, file } = loss;
  // A forked conversation holds only the cut copy.
  const isIncomplete = loss.text.endsWith(CUT_MARKER) && file !== undefined;
  const line = file && (keptChars === 0 ? lineAt(file.text, file.bodyStart) : lineInFile(loss, file));
  const rules = isIncomplete
    ? findRules(outline(file.text, file.bodyStart)).filter(({ endLine }) => endLine >= (line ?? 0))
    : findRules(outline(loss.text)).filter(({ end }) => end > keptChars);
  const source = file ? `Read ${file.path} from line ${line}.` : `Invoke /${name} again for its text.`;
  const heading = `## ${name} was ${keptChars === 0 ? 'dropped' : 'cut short'}\n${source}${rules.length > 0 ? ' Its lost rules, verbatim:' : ''}`;
  return { heading, rules };
}

/** Arguments and command output shift the lines, so the last line before the cut that the file has too is looked up. */
function lineInFile({ text, keptChars }: Loss, file: NonNullable<LocatedLoss['file']>): number {
  const before = text.slice(0, keptChars).split('\n');
  const lines = file.text.split('\n');
  const expected = lineAt(file.text, file.bodyStart) + before.length - 1 - (text.startsWith(BASE_DIRECTORY) ? 2 : 0);
  const landmark = before.findLastIndex(
    (line, index) => index < before.length - 1 && line.trim() !== '' && lines.includes(line),
  );
  const distance = before.length - 1 - landmark;
  const candidates = lines.flatMap((line, index) => (line === before[landmark] ? [index + 1 + distance] : []));
  const [nearest = expected] = candidates.sort((a, b) => Math.abs(a - expected) - Math.abs(b - expected));
  return Math.min(nearest, lines.length);
}

export const LISTING_HEADER = 'The following skills are available for use with the Skill tool:\n\n';

/** One entry of a listing that a real client produced. */
export interface RecordedEntry {
  name: string;
  line: string;
}

/** Splits a listing into its entries. An entry can span lines, so the client's list of names shows where each starts. */
export function splitListing(content: string, names: readonly string[]): RecordedEntry[] {
  let start = 0;
  return names.map((name, index) => {
    const next = names[index + 1];
    const end = next === undefined ? content.length : endOfEntry(content, start, next);
    const line = content.slice(start, end);
    start = end + 1;
    return { name, line };
  });
}

function endOfEntry(content: string, from: number, nextName: string): number {
  const opening = `\n- ${nextName}`;
  for (let at = content.indexOf(opening, from); at !== -1; at = content.indexOf(opening, at + 1)) {
    const after = at + opening.length;
    if (/^(?:: | \(|\n|$)/.test(content.slice(after, after + 2))) return at;
  }
  return content.length;
}

/** What follows the name and any alias, or `undefined` when the entry is a bare name. */
export function recordedText({ name, line }: RecordedEntry): string | undefined {
  return /^(?: \([^\s()]+\))?: (.*)$/s.exec(line.slice(`- ${name}`.length))?.[1];
}

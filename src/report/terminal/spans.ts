import { styleText } from 'node:util';
import { sum } from '../../collections.ts';
import { visibleLine } from '../../text/visible.ts';
import { displayWidth } from '../../text/width.ts';

type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'cyan';

export interface Span {
  text: string;
  style?: Style;
}

/** Styling travels beside the text, never in it, so that all text can be made safe in one place. */
export type Text = string | Span | false | undefined | Text[];

const styled =
  (style: Style) =>
  (text: string): Span => ({ text, style });
export const bold = styled('bold');
export const dim = styled('dim');
export const bad = styled('red');
export const warning = styled('yellow');
export const good = styled('green');
export const command = styled('cyan');

export function toSpans(text: Text): Span[] {
  if (!text) return [];
  if (Array.isArray(text)) return text.flatMap(toSpans);
  return typeof text === 'string' ? [{ text: visibleLine(text) }] : [{ ...text, text: visibleLine(text.text) }];
}

export const widthOf = (spans: Span[]) => sum(spans, ({ text }) => displayWidth(text));

export function paint(spans: Span[], colour: boolean): string {
  return spans
    .map(({ text, style }) => (colour && style ? styleText(style, text, { validateStream: false }) : text))
    .join('');
}

/** Breaks at spaces. A word wider than a line is broken where it must be. */
export function wrap(spans: Span[], width: number): Span[][] {
  if (widthOf(spans) <= width) return [spans];
  const lines: Span[][] = [];
  let line: Span[] = [];
  let room = width;
  for (const { text, style } of spans) {
    // A command stays on one line if it can, to be copied.
    const words = style === 'cyan' && displayWidth(text) <= width ? [text] : (text.match(/ *[^ ]+| +/g) ?? []);
    for (const piece of words.flatMap((word) => (displayWidth(word.trim()) > width ? [...word] : [word]))) {
      const startsLine = displayWidth(piece) > room;
      if (startsLine) {
        lines.push(line);
        [line, room] = [[], width];
      }
      const shown = startsLine ? piece.trimStart() : piece;
      line.push({ text: shown, style });
      room -= displayWidth(shown);
    }
  }
  return [...lines, line];
}

export function truncate(spans: Span[], width: number): Span[] {
  if (widthOf(spans) <= width) return spans;
  let room = width - 1;
  const kept = spans.map(({ text, style }) => {
    const fitting = [...text].filter((character) => {
      room -= displayWidth(character);
      return room >= 0;
    });
    return { text: fitting.join(''), style };
  });
  return [...kept, { text: '…' }];
}

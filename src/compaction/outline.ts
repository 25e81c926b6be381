import { lineAt } from '../text/lines.ts';

/** A heading, paragraph, list item or table row. Fenced code makes none. */
export interface Block {
  /** 1 to 6 for a heading, else 0. */
  level: number;
  text: string;
  line: number;
  endLine: number;
  start: number;
  end: number;
  isTableHead?: boolean;
}

const FENCE = /^[\s>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?=[^`]*$)|~{3,})(.*)/;
const HEADING = /^ {0,3}(#{1,6})\s+\S/;
const STARTS_BLOCK = /^[\s>]*(?:[-*+] |\d+[.)] |\||<\/?[\w-]+>\s*$)/;
const CARRIES_NOTHING = /^[-\s>*_=|:]*$|^\s*<!--.*-->$/;

/** Splits Markdown into the units in which it is read, from `start` on. */
export function outline(text: string, start = 0): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let fence: string | undefined;
  let line = lineAt(text, start) - 1;
  let offset = start;

  for (const raw of text.slice(start).split('\n')) {
    const [from, content] = [offset, raw.trimEnd()];
    line++;
    offset += raw.length + 1;
    const mark = FENCE.exec(content);
    if (fence || mark) {
      if (!fence) fence = mark?.[1];
      else if (mark?.[1]?.startsWith(fence) && !mark[2]) fence = undefined;
      open = undefined;
    } else if (CARRIES_NOTHING.test(content)) {
      if (open && content.includes('|')) open.isTableHead = true;
      open = undefined;
    } else {
      const level = HEADING.exec(content)?.[1]?.length ?? 0;
      const end = from + content.length;
      if (open && level === 0 && !STARTS_BLOCK.test(content)) {
        Object.assign(open, { text: `${open.text}\n${content}`, endLine: line, end });
      } else {
        blocks.push({ level, text: content, line, endLine: line, start: from, end });
        open = level === 0 ? blocks.at(-1) : undefined;
      }
    }
  }
  return blocks;
}

export const titleOf = ({ text }: Block) => text.replace(/^ *#+|(?<=\s)#+$/g, '').trim();

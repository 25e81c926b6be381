import { isDeepStrictEqual } from 'node:util';
import { type Node, parseTree } from 'jsonc-parser';
import type { KeyChange } from './types.ts';

/** Changes one key of a JSON object by splicing its text, so that every other byte stays as it is. */
export function applyKeyChange(text: string, change: KeyChange): string {
  const { path, before, after, inList, keep = 0 } = change;
  const trail = trailTo(text, path);
  const target = trail[path.length];
  if (after !== undefined) {
    if (target)
      return inList ? append(text, target, after) : splice(text, target.offset, endOf(target), JSON.stringify(after));
    const depth = trail.length - 1;
    const nested = path
      .slice(depth + 1)
      .reduceRight((value: unknown, key) => ({ [key]: value }), inList ? [after] : after);
    return append(text, trail[depth] as Node, nested, path[depth]);
  }
  const doomed = inList
    ? target?.children?.findLast((item) => isDeepStrictEqual(parsed(text, item), before))
    : target?.parent;
  if (!doomed) return text;
  const container = inList ? path : path.slice(0, -1);
  const leavesEmpty = doomed.parent?.children?.length === 1 && container.length > keep;
  return leavesEmpty ? applyKeyChange(text, { path: container, keep }) : remove(text, doomed);
}

/** The value at a path, and how many of the path's keys exist. */
export function lookUp(text: string, path: string[]): { value: unknown; depth: number } {
  const trail = trailTo(text, path);
  const target = trail[path.length];
  return { value: target && parsed(text, target), depth: trail.length - 1 };
}

/** The root and each value along the path, as far as it exists. Of two equal keys, the last counts. */
function trailTo(text: string, path: string[]): Node[] {
  const trail = [parseTree(text.replace(/^\ufeff/, ' ')) as Node];
  for (const key of path) {
    const node = trail.at(-1);
    const value =
      node?.type === 'object' && node.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
    if (!value) break;
    trail.push(value);
  }
  return trail;
}

const endOf = ({ offset, length }: Node) => offset + length;
const parsed = (text: string, node: Node): unknown => JSON.parse(text.slice(node.offset, endOf(node)));
const splice = (text: string, start: number, end: number, insert: string) =>
  text.slice(0, start) + insert + text.slice(end);

/** Adds a property or an item at the end, laid out like its neighbours. */
function append(text: string, container: Node, value: unknown, key?: string): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const step = /\n([ \t]+)"/.exec(text)?.[1] ?? '  ';
  const member = (lead: string) => {
    const isBlock = lead.includes('\n');
    const json = isBlock
      ? JSON.stringify(value, null, step).replaceAll('\n', newline + lead.slice(lead.lastIndexOf('\n') + 1))
      : JSON.stringify(value);
    return lead + (key === undefined ? json : `${JSON.stringify(key)}:${isBlock || lead ? ' ' : ''}${json}`);
  };
  const last = container.children?.at(-1);
  if (last) {
    const lead = text.slice(text.slice(0, last.offset).trimEnd().length, last.offset);
    return splice(
      text,
      endOf(last),
      endOf(last),
      `,${member(lead.includes('\n') ? newline + lead.slice(lead.lastIndexOf('\n') + 1) : lead)}`,
    );
  }
  const margin = newline + (/^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', container.offset) + 1))?.[0] ?? '');
  const isOneLine = container.parent !== undefined && !text.trim().includes('\n');
  return splice(
    text,
    container.offset + 1,
    endOf(container) - 1,
    isOneLine ? member('') : member(margin + step) + margin,
  );
}

function remove(text: string, node: Node): string {
  const container = node.parent as Node;
  const siblings = container.children ?? [];
  const index = siblings.indexOf(node);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  if (previous) return splice(text, endOf(previous), endOf(node), '');
  return next
    ? splice(text, node.offset, next.offset, '')
    : splice(text, container.offset + 1, endOf(container) - 1, '');
}

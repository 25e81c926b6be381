import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyKeyChange, lookUp } from '../../src/edit/json-splice.ts';
import { fits } from '../../src/edit/settings-change.ts';

const key = fc.constantFrom('a', 'b', 'c', 'a.b', '"', '漢');
const leaf = fc.oneof(fc.integer(), fc.constantFrom('x', '}', null, true), fc.array(fc.nat(30), { maxLength: 3 }));
const object = fc.dictionary(key, fc.oneof(leaf, fc.dictionary(key, leaf, { noNullPrototype: true })), {
  noNullPrototype: true,
});
const text = fc
  .tuple(object, fc.constantFrom(0, 2, 4, '\t'), fc.constantFrom('\n', '\r\n'), fc.constantFrom('', '\n'))
  .map(([value, indent, newline, end]) => (JSON.stringify(value, null, indent) + end).replaceAll('\n', newline));
const path = fc.array(key, { minLength: 1, maxLength: 3 });
const check = (property) => fc.assert(property, { seed: 1, numRuns: 2000 });

test('setting a key changes that key alone', () => {
  check(
    fc.property(text, path, leaf, (before, keys, after) => {
      fc.pre(fits(before, { path: keys }));
      const expected = JSON.parse(before);
      keys.slice(0, -1).reduce((parent, name) => (parent[name] ??= {}), expected)[keys.at(-1)] = after;
      expect(JSON.parse(applyKeyChange(before, { path: keys, after }))).toEqual(expected);
    }),
  );
});

test('taking out what was added gives back every byte', () => {
  check(
    fc.property(text, path, fc.boolean(), (before, keys, inList) => {
      const { value, depth } = lookUp(before, keys);
      fc.pre(fits(before, { path: keys, inList }) && (inList || value === undefined));
      const changed = applyKeyChange(before, { path: keys, after: 22, inList });
      expect(changed).not.toBe(before);
      expect(applyKeyChange(changed, { path: keys, before: 22, inList, keep: depth })).toBe(before);
    }),
  );
});

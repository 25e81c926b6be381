/** A small seeded generator, for set-ups too large to shrink. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  const next = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return ((state ^ (state >>> 15)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));
  const pick = (items) => items[between(0, items.length - 1)];
  return {
    between,
    pick,
    chance: (share) => next() < share,
    times: (amount, make) => Array.from({ length: amount }, (_, index) => make(index)),
  };
}

/** Seeds 0 and up: `usual` of them, or as many as SKILLSIGHT_SEEDS asks for. */
export function seeds(usual) {
  return Array.from({ length: Number(process.env.SKILLSIGHT_SEEDS ?? usual) }, (_, seed) => seed);
}

import type { SkillRecord } from '../history/types.ts';

/** Fewer conversations than this say too little about a skill. */
export const ENOUGH_CONVERSATIONS = 10;

/** `unused`: Claude saw its description and never chose it. `unseen`: Claude mostly could not see it. */
export type Verdict = 'used' | 'only-typed' | 'unused' | 'unseen';

export const NO_RECORD: SkillRecord = {
  byUser: 0,
  byModel: 0,
  lastUsed: null,
  listedIn: 0,
  visibleIn: 0,
  visibleSince: null,
  cutAtCompaction: 0,
  droppedAtCompaction: 0,
};

/** `isLost` is for a skill that is installed but never reaches the listing, through no choice of the user's. */
export function verdictOn(
  { byUser, byModel, listedIn, visibleIn }: SkillRecord,
  conversations: number,
  isLost: boolean,
): Verdict | null {
  if (conversations < ENOUGH_CONVERSATIONS) return null;
  if (byModel > 0) return 'used';
  if (byUser > 0) return 'only-typed';
  if (listedIn < ENOUGH_CONVERSATIONS) return isLost ? 'unseen' : null;
  return visibleIn * 2 >= listedIn ? 'unused' : 'unseen';
}

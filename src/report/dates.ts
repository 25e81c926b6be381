/** 2027-01-02, in UTC. */
export function isoDay(time: number | string): string {
  return new Date(time).toJSON()?.slice(0, 10) ?? 'an unknown day';
}

/** The time of the largest total response, if most of it has faded by the end. */
export function tellingTime(courses: { time: number; size: number }[]): number | undefined {
  const totals = [...Map.groupBy(courses, (row) => row.time)].map(([time, rows]) => ({
    time,
    total: rows.reduce((sum, { size }) => sum + Math.abs(size), 0),
  }));
  const end = totals.at(-1)?.total ?? 0;
  const [peak] = totals.sort((a, b) => b.total - a.total);
  return peak && peak.total > 2 * end ? peak.time : undefined;
}

import type { Push } from "../api/rows";

/**
 * One row for each thing that pushes a node, most probable first. A pulse has a row for each time
 * at which it may end: their probabilities add up, and the likeliest stands for them all.
 */
export function mergePushes(rows: Push[]): Push[] {
  const groups = Map.groupBy(rows.toSorted(byProbability), pushKey);
  return [...groups.values()]
    .map((ends) => {
      const total = ends.reduce((sum, end) => sum + end.probability, 0);
      return { ...(ends[0] as Push), probability: Math.min(1, total) };
    })
    .sort(byProbability);
}

export function pushKey({ kind, source, series }: Push): string {
  return [kind, source, series].join("\t");
}

function byProbability(a: Push, b: Push): number {
  return b.probability - a.probability;
}

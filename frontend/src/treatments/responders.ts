import type { Effect, Push } from "../api/rows";

type Moment = Pick<Effect, "target" | "time" | "effect" | "low" | "high">;

/** A variable that a treatment pushes, at the time when it has moved it furthest. */
export type Responder = Moment & { probability: number; up: boolean };

/** The row at which an effect is furthest from zero. */
export function peakOf<Row extends { effect: number }>(rows: Row[]): Row {
  return rows.reduce((best, row) => (Math.abs(row.effect) > Math.abs(best.effect) ? row : best));
}

/** Those that have both a push and a curve, largest effect first. */
export function respondersOf(
  pushes: Pick<Push, "target" | "probability" | "sign">[],
  effects: Moment[],
): Responder[] {
  const curves = Map.groupBy(effects, (row) => row.target);
  return pushes
    .flatMap(({ target, probability, sign }) => {
      const curve = curves.get(target);
      return curve ? [{ ...peakOf(curve), probability, up: sign === 1 }] : [];
    })
    .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
}

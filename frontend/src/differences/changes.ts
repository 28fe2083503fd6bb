import type { Edge } from "../api/rows";
import { fullScale, pairOf, rewires } from "../network/graph";
import type { Palette } from "../ui/palette";

/** By what factor a strength must change to count. */
export const FOLD = 1.5;
/** The share of a strong edge's strength under which an edge counts as off. */
export const OFF = 0.1;
/** By how much a confidence must change for a gain or loss to be more than a near miss. */
export const CLEAR_GAP = 0.3;

const curve = (place: number) => (palette: Palette) => palette.curves[place] ?? palette.text;

export const KINDS = {
  gained: { label: "Gained", colour: curve(0) },
  lost: { label: "Lost", colour: curve(1) },
  stronger: { label: "Stronger", colour: curve(2) },
  weaker: { label: "Weaker", colour: curve(3) },
  flipped: { label: "Changed sign", colour: ({ text }: Palette) => text },
  same: { label: "Much the same", colour: ({ member }: Palette) => member },
};

export type Kind = keyof typeof KINDS;

/** What became of an edge between one network and another. */
export interface Change {
  edge: Edge;
  kind: Kind;
  /** The two numbers that differ, and what they are. */
  before: number;
  after: number;
  measure: "strength" | "confidence";
  inhibits: boolean;
  /** From 0 to 1. */
  size: number;
  mayBeNoise: boolean;
}

/** The clear changes first, then the largest. */
export function ranked(changes: Change[]): Change[] {
  const tier = ({ kind, mayBeNoise }: Change) => (kind === "same" ? 2 : Number(mayBeNoise));
  return changes.toSorted((a, b) => tier(a) - tier(b) || b.size - a.size);
}

/**
 * One model's edges at two moments, given their signed strengths at each. The model tests one
 * kind of change, an edge's rewiring at some time; only that, between the two times, is clear.
 */
export function betweenMoments(
  moments: { edge: Edge; before: number; after: number }[],
  [from, to]: [number, number],
  threshold: number,
): Change[] {
  const scale = fullScale(moments.flatMap(({ before, after }) => [before, after]));
  const largest = Math.max(...moments.map(({ before, after }) => Math.abs(after - before))) || 1;
  return moments.map(({ edge, before, after }) => {
    const [was, is] = [before, after].map((value) => Math.abs(value) >= OFF * scale);
    const moved = strengthKind(before, after);
    const differs = Math.abs(after - before) >= (OFF * scale) / 2 && moved !== "same";
    const when = edge.rewiring_time ?? Number.NaN;
    const rewired = rewires(edge) && from <= when !== to <= when;
    return {
      edge,
      kind: !differs || !(was || is) ? "same" : was && is ? moved : is ? "gained" : "lost",
      before,
      after,
      measure: "strength",
      inhibits: ((is ? after : before) || edge.sign) < 0,
      size: Math.abs(after - before) / largest,
      mayBeNoise: !rewired || edge.confidence < threshold,
    };
  });
}

/** A run's edges. One that is not listed has a confidence of at most `floor`. */
export interface Found {
  edges: Edge[];
  threshold: number;
  floor: number;
}

/**
 * The edges that pass in either of two runs. Strengths are compared only if the runs are `alike`
 * in method. They come without an error, so a change in strength is never clear.
 */
export function betweenRuns(first: Found, second: Found, alike: boolean): Change[] {
  const [earlier, later] = [first, second].map(
    ({ edges }) => new Map(edges.map((edge) => [pairOf(edge), edge])),
  );
  const passing = [first, second].flatMap(({ edges, threshold }) =>
    edges.filter((edge) => edge.confidence >= threshold),
  );
  return [...new Map(passing.map((edge) => [pairOf(edge), edge]))].map(([pair, found]): Change => {
    const [a, b] = [earlier?.get(pair), later?.get(pair)];
    const [before, after] = [a?.confidence ?? first.floor, b?.confidence ?? second.floor];
    const common = { edge: { ...found, rewiring: null }, inhibits: found.sign < 0 };
    const was = a !== undefined && before >= first.threshold;
    const is = b !== undefined && after >= second.threshold;
    if (!was || !is) {
      const size = Math.abs(after - before);
      const error = Math.hypot(a?.sampling_error ?? 0, b?.sampling_error ?? 0);
      const mayBeNoise = !alike || size < Math.max(CLEAR_GAP, 2 * error);
      const kind = is ? "gained" : "lost";
      return { ...common, kind, before, after, measure: "confidence", size, mayBeNoise };
    }
    const [old, now] = [a.sign * (a.strength ?? 1), b.sign * (b.strength ?? 1)];
    const kind = alike ? strengthKind(old, now) : strengthKind(a.sign, b.sign);
    const size = Math.abs(now - old) / (Math.abs(now) + Math.abs(old) || 1);
    const mayBeNoise = kind !== "flipped" || !alike;
    return { ...common, kind, before: old, after: now, measure: "strength", size, mayBeNoise };
  });
}

function strengthKind(before: number, after: number): Kind {
  if (before * after < 0) return "flipped";
  if (Math.abs(after) > FOLD * Math.abs(before)) return "stronger";
  return Math.abs(before) > FOLD * Math.abs(after) ? "weaker" : "same";
}

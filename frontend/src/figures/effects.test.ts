import { expect, test } from "vitest";
import type { Effect } from "../api/rows";
import { PALETTES } from "../ui/palette";
import { effectsFigure, scaleName } from "./effects";
import type { Trace } from "./figure";

const at = { series: "s", time: 0, target: "T" };
const point = { ...at, observed: 18.2, fitted: 18, unexplained: 0.2, rank: 1 };

function effect(kind: Effect["kind"], source: string, more: Partial<Effect> = {}): Effect {
  const empty = { low: null, high: null, rank: null, confidence: null };
  return { ...at, ...empty, weight: null, influence: null, kind, source, effect: 0, ...more };
}

function traces(effects: Effect[], fit = [point]) {
  return effectsFigure({ fit, effects, cut: 0.3 }, { threshold: 0.5 }, PALETTES.light)
    .data as Trace[];
}

test("levels and additions get a panel each, with the best regulator first", () => {
  const all = traces([
    effect("other", "the rest"),
    effect("independent", "T", { effect: 18 }),
    effect("regulator", "weak", { rank: 9 }),
    effect("regulator", "strong", { rank: 2 }),
  ]).filter((trace) => trace.name);
  const names = (axis?: string) => all.filter((t) => t.yaxis === axis).map((t) => t.name);
  expect(names()).toEqual(["Observed", "Fitted", "Independent effect"]);
  expect(names("y2")).toEqual(["strong", "weak", "the rest", "Unexplained"]);
});

test("a regulator under the threshold is dashed, as its edge is", () => {
  const curves = traces(
    [0.9, 0.2].map((confidence) => effect("regulator", `${confidence}`, { confidence })),
  );
  expect(curves.slice(3).flatMap((trace) => trace.line?.dash ?? [])).toEqual(["solid", "dash"]);
});

test("a band is drawn where the model gives one", () => {
  const bands = traces([effect("regulator", "A", { low: -1, high: 2 }), effect("regulator", "B")]);
  expect(bands.filter((trace) => trace.fill).map((trace) => trace.y)).toEqual([[2, -1], []]);
});

test("beyond the best two, regulators whose edge is not in the picture wait in the legend", () => {
  const shown = (confidences: number[]) =>
    traces(
      confidences.map((confidence, rank) => effect("regulator", `${rank}`, { confidence, rank })),
    )
      .filter((trace) => trace.name && trace.visible === true)
      .map((trace) => trace.name);
  expect(shown([0.9, 0.8, 0.3, 0.2])).toEqual(["0", "1", "2"]);
  expect(shown([0.1, 0.1, 0.1])).toEqual(["0", "1"]);
});

test("a push that moves nothing in this series is left out", () => {
  const pushes = [
    effect("hidden", "idle", { effect: 0.01 }),
    effect("input", "drug", { effect: 1 }),
  ];
  const names = traces(pushes, [point, { ...point, fitted: 20 }]).map((trace) => trace.name);
  expect(names).toContain("drug");
  expect(names).not.toContain("idle");
});

test.each([
  [{ level: "variables", transform: "none" }, "Level"],
  [{ transform: "sqrt" }, "Square root of level"],
  [{ dynamics: "lotka-volterra", transform: "none" }, "Log abundance"],
  [{ level: "modules", scale: "z" }, "Mean z-score"],
] as const)("the axis names the scale of %o", (facts, name) => {
  expect(scaleName(facts)).toBe(name);
});

test("a name that looks like markup stays text", () => {
  const names = traces([effect("regulator", "<b>A</b>&amp;")]).map((trace) => trace.name);
  expect(names).toContain("&lt;b&gt;A&lt;/b&gt;&amp;amp;");
});

import { expect, test } from "vitest";
import type { Effect } from "../api/rows";
import { PALETTES } from "../ui/palette";
import { effectsFigure } from "./effects";
import type { Trace } from "./figure";

const at = { series: "s", time: 0, target: "T" };
const fit = [{ ...at, observed: 18.2, fitted: 18, unexplained: 0.2 }];

function effect(kind: Effect["kind"], source: string, more: Partial<Effect> = {}): Effect {
  const empty = { low: null, high: null, rank: null, confidence: null };
  return { ...at, ...empty, weight: null, influence: null, kind, source, effect: 0, ...more };
}

function traces(effects: Effect[]) {
  return effectsFigure(fit, effects, { threshold: 0.5 }, PALETTES.light).data as Trace[];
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

test("a name that looks like markup stays text", () => {
  const names = traces([effect("regulator", "<b>A</b>&amp;")]).map((trace) => trace.name);
  expect(names).toContain("&lt;b&gt;A&lt;/b&gt;&amp;amp;");
});

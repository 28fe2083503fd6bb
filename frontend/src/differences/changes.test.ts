import { expect, test } from "vitest";
import { betweenMoments, betweenRuns, type Change, ranked } from "./changes";
import { matchModules } from "./matching";

const edge = (target: string, confidence: number, strength = 1) => ({
  source: "A",
  target,
  confidence,
  sign: Math.sign(strength),
  strength: Math.abs(strength),
});
const told = (changes: Change[]) =>
  changes.map(({ edge, kind, mayBeNoise }) => `${edge.target} ${kind}${mayBeNoise ? "?" : ""}`);

test("a change between moments is named by the two strengths", () => {
  const pairs = [
    [0, 2],
    [2, 0.01],
    [1, 2],
    [-2, -1],
    [1, -1],
    [1, 1.2],
    [0.01, -0.1],
    [0.19, 0.21],
  ];
  const moments = pairs.map(([before = 0, after = 0]) => ({ edge: edge("B", 1), before, after }));
  expect(
    betweenMoments(moments, [0, 1], 0.5)
      .map(({ kind }) => kind)
      .join(" "),
  ).toBe("gained lost stronger weaker flipped same same same");
});

test("only a likely edge that rewires between the two times has clearly changed", () => {
  const doubted = (times: [number, number], confidence = 1) => {
    const rewired = { ...edge("B", confidence), rewiring: 0.9, rewiring_time: 4 };
    return betweenMoments([{ edge: rewired, before: 0, after: 1 }], times, 0.5)[0]?.mayBeNoise;
  };
  expect([doubted([4, 5]), doubted([8, 0])]).toEqual([false, false]);
  expect([doubted([0, 4]), doubted([5, 8]), doubted([0, 8], 0.3)]).toEqual([true, true, true]);
});

test("between runs, a near miss may be noise, and comes after the clear changes", () => {
  const found = (...edges: ReturnType<typeof edge>[]) => ({ edges, threshold: 0.5, floor: 0 });
  const first = found(edge("B", 0.55), edge("C", 0.9), edge("D", 1), edge("E", 1), edge("G", 0.2));
  const second = found(edge("B", 0.45), edge("D", 1, 3), edge("E", 1, -1), edge("F", 0.8));
  expect(told(ranked(betweenRuns(first, second, true)))).toEqual([
    "E flipped",
    "C lost",
    "F gained",
    "D stronger?",
    "B lost?",
  ]);
  expect(told(betweenRuns(first, second, false))).toContain("D same?");
});

test("modules are matched by their members, not their names", () => {
  const members = (modules: string) =>
    [...modules].map((module, place) => ({ variable: `g${place}`, module: Number(module) }));
  expect([...matchModules(members("111222333300"), members("222111334400"))]).toEqual([
    ["M2", "M1"],
    ["M1", "M2"],
  ]);
});

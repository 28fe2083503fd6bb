import { expect, test } from "vitest";
import type { Point } from "./geometry";
import { buildGraph } from "./graph";
import { forceLayout } from "./layout";

const triangles = ["ab", "bc", "ca", "xy", "yz", "zx"].map(([source = "", target = ""]) => ({
  source,
  target,
  sign: 1,
  confidence: 1,
}));

test("the layout repeats itself, and keeps connected nodes together", () => {
  const layout = forceLayout(buildGraph(triangles, 0, []));
  expect(forceLayout(buildGraph(triangles, 0, []))).toEqual(layout);
  const apart = (pair: string) => {
    const [p, q] = [...pair].map((name) => layout.get(name)) as [Point, Point];
    return Math.hypot(p.x - q.x, p.y - q.y);
  };
  const total = (pairs: string[]) => pairs.reduce((sum, pair) => sum + apart(pair), 0);
  expect(total(["ab", "bc", "ca"])).toBeLessThan(total(["ax", "by", "cz"]));
});

test("a lone node sits in the middle", () => {
  expect(forceLayout(buildGraph([], 0, ["a"])).get("a")).toEqual({ x: 0.5, y: 0.5 });
});

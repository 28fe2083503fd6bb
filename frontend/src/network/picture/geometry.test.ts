import { expect, test } from "vitest";
import { edgePaths, sparkline } from "./geometry";

const from = { x: 0, y: 0, radius: 10 };
const to = { x: 200, y: 0, radius: 20 };

function points(path: string) {
  return [...path.matchAll(/(-?[\d.]+),(-?[\d.]+)/g)].map(([, x, y]) => [Number(x), Number(y)]);
}

test("an arrowhead has three corners and a bar four, just outside the target", () => {
  for (const inhibits of [false, true]) {
    const corners = points(edgePaths(from, to, 0.12, 2, inhibits).head);
    expect(new Set(corners.map(String)).size).toBe(inhibits ? 4 : 3);
    for (const [x = 0, y = 0] of corners) {
      expect(Math.hypot(x - to.x, y)).toBeGreaterThan(to.radius);
      expect(Math.hypot(x - to.x, y)).toBeLessThan(to.radius + 15);
    }
  }
});

test("the two directions between a pair bend apart", () => {
  const bend = (path: string) => points(path)[1]?.[1] ?? 0;
  const [there, back] = [edgePaths(from, to, 0.12, 2, false), edgePaths(to, from, 0.12, 2, false)];
  expect(bend(there.line) * bend(back.line)).toBeLessThan(0);
});

test("a sparkline keeps real time gaps, and draws high values upwards", () => {
  const path = sparkline([0, 1, 4].map((time) => ({ time, value: time })));
  expect(points(path)).toEqual([
    [-0.72, 0.46],
    [-0.36, 0.23],
    [0.72, -0.46],
  ]);
});

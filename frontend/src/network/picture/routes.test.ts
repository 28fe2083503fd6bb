import { expect, test } from "vitest";
import { bendAround, routeAt } from "./routes";

const area = { width: 400, height: 400 };
const [from, to] = [
  { x: 100, y: 200 },
  { x: 300, y: 200 },
];

test("an edge bends around a node in its way", () => {
  const node = { x: 200, y: 190, radius: 15 };
  const route = (obstacles: (typeof node)[]) => [
    { from, to, bend: bendAround(from, to, obstacles, false, area) },
  ];
  expect(routeAt(route([]), node, node.radius)).toBeDefined();
  expect(routeAt(route([node]), node, node.radius)).toBeUndefined();
});

test("an edge along the rim bends inwards", () => {
  expect(bendAround({ x: 0, y: 1 }, { x: 400, y: 1 }, [], false, area)).toBeLessThan(0);
});

test("a click finds the nearer of two edges, and none from afar", () => {
  const routes = [0.1, 0.2].map((bend) => ({ from, to, bend }));
  const found = [191, 182, 160].map((y) => routeAt(routes, { x: 200, y }, 8)?.bend);
  expect(found).toEqual([0.1, 0.2, undefined]);
});

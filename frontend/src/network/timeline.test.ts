import { expect, test } from "vitest";
import { type Changes, timeline } from "./timeline";

const edge = { source: "A", target: "B", confidence: 0.9, sign: 1, rank: 1, strength: 1 };
const changes: Changes = {
  edges: [
    { time: 0, rank: 1, weight: 2, influence: 0 },
    { time: 5, rank: 1, weight: -1, influence: 3 },
  ],
  nodes: [
    { time: 0, node: "A", value: 1 },
    { time: 5, node: "A", value: 2 },
    { time: 5, node: "B", value: 4 },
  ],
};

test("an edge takes its sign and size from its weight at that time", () => {
  const at = timeline(changes, [edge], "weight");
  expect(at(0).edge(edge)).toEqual({ inhibits: false, size: 1 });
  expect(at(5).edge(edge)).toEqual({ inhibits: true, size: 0.5 });
});

test("influence sets the size, and leaves the sign to the weight", () => {
  const at = timeline(changes, [edge], "influence");
  expect(at(0).edge(edge).size).toBe(0);
  expect(at(5).edge(edge)).toEqual({ inhibits: true, size: 1 });
});

test("an edge without a curve keeps its overall sign", () => {
  const plain = { ...edge, rank: 2, sign: -1 };
  expect(timeline(changes, [edge, plain], "weight")(0).edge(plain)).toEqual({
    inhibits: true,
    size: 0.5,
  });
});

test("nodes are ranked at each time, and sized on one scale for all times", () => {
  const at = timeline(changes, [edge], "weight");
  expect(at(5).ranking.map((row) => row.node)).toEqual(["B", "A"]);
  expect([at(0).nodeSize("A"), at(0).nodeSize("B"), at(5).nodeSize("B")]).toEqual([0.5, 0, 1]);
});

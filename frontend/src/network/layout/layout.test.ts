import { expect, test } from "vitest";
import { buildGraph } from "../graph";
import { distance } from "../picture/geometry";
import { arranger } from "./arrange";
import { at } from "./layout";

function graphOf(pairs: string[]) {
  const edges = pairs.map(([source = "", target = ""]) => ({
    source,
    target,
    sign: 1,
    confidence: 1,
  }));
  return buildGraph(edges, 0, []);
}

/** Each node is the target of an earlier one, and later edges are less sure. */
const TREE = Array.from({ length: 300 }, (_, index) => ({
  source: `G${Math.floor(index / 4)}`,
  target: `G${index + 1}`,
  sign: 1,
  confidence: 1 - index / 300,
}));
const tree = (cut: number) => buildGraph(TREE, cut, []);

test("the layout repeats itself, and keeps connected nodes together", () => {
  const triangles = graphOf(["ab", "bc", "ca", "xy", "yz", "zx"]);
  const layout = arranger(triangles)(triangles);
  expect(arranger(triangles)(triangles)).toEqual(layout);
  const apart = ([p = "", q = ""]: string) => distance(at(layout, p), at(layout, q));
  const total = (pairs: string[]) => pairs.reduce((sum, pair) => sum + apart(pair), 0);
  expect(total(["ab", "bc", "ca"])).toBeLessThan(total(["ax", "by", "cz"]));
});

test.each(["force", "circular", "layered"] as const)("%s centres a lone node", (name) => {
  const [lone, empty] = [buildGraph([], 0, ["a"]), buildGraph([], 0, [])];
  expect(arranger(lone)(lone, name).get("a")).toEqual({ x: 0.5, y: 0.5 });
  expect(arranger(empty)(empty, name).size).toBe(0);
});

test("a node has one place, whatever the cut and whichever cuts came before", () => {
  const last = arranger(tree(0.97), tree(0.8))(tree(0.8));
  const arrange = arranger(tree(0.97), tree(0.8));
  for (const graph of [0.99, 0.9, 0.85, 0.97].map(tree)) {
    const layout = arrange(graph);
    for (const name of graph.nodes) expect(layout.get(name)).toEqual(last.get(name));
  }
});

test("each of 300 nodes has room", () => {
  const points = [...arranger(tree(0))(tree(0)).values()];
  const gaps = points.flatMap((p, index) => points.slice(0, index).map((q) => distance(p, q)));
  expect(Math.min(...gaps)).toBeGreaterThan(0.4 / Math.sqrt(300));
});

test("layers lead downwards, but for the least sure edge of a loop", () => {
  const graph = graphOf(["ab", "bc", "ac", "ca"]);
  const layout = arranger(graph)(graph, "layered");
  expect(["a", "b", "c"].map((name) => at(layout, name).y)).toEqual([0, 0.5, 1]);
});

test("a ring spaces its nodes evenly", () => {
  const graph = graphOf(["ab", "bc", "cd", "da"]);
  const layout = arranger(graph)(graph, "circular");
  for (const { source, target } of graph.edges) {
    expect(distance(at(layout, source), at(layout, target))).toBeCloseTo(Math.SQRT1_2);
  }
});

import { expect, test } from "vitest";
import type { Disc, Point } from "./geometry";
import { placeLabels } from "./labels";

const node = (name: string, x: number, y: number) => ({ name, x, y, radius: 10 });
type Node = ReturnType<typeof node>;

function sides(nodes: Node[], neighbours: Point[] = [], others: Disc[] = [], insists = false) {
  const labels = placeLabels(nodes, {
    obstacles: [...nodes, ...others],
    lines: ({ name }) => [name],
    neighbours: () => neighbours,
    insists: () => insists,
    area: { width: 200, height: 200 },
  });
  return nodes.map((one) => labels.get(one)?.side);
}

test("a label goes below its node, unless an edge or a node is there", () => {
  const alone = [node("A", 100, 100)];
  expect(sides(alone)).toEqual([{ x: 0, y: 1 }]);
  expect(sides(alone, [{ x: 105, y: 190 }])).toEqual([{ x: 0, y: -1 }]);
  expect(sides(alone, [], [node("B", 100, 128)])).toEqual([{ x: 0, y: -1 }]);
});

test("a label at the picture's rim turns inwards", () => {
  expect(sides([node("a long name", 190, 100)])).toEqual([{ x: -1, y: 0 }]);
});

test("in a crowd the first nodes keep their labels", () => {
  const crowd = Array.from({ length: 9 }, (_, index) => node(`Gene ${index}`, 100, 100));
  expect(sides(crowd).map(Boolean)).toEqual(crowd.map((_, index) => index < 4));
});

test("only a node that insists gets a label on top of others", () => {
  const [hub, cover] = [[node("A", 100, 100)], [{ x: 100, y: 100, radius: 60 }]];
  expect(sides(hub, [], cover)).toEqual([undefined]);
  expect(sides(hub, [], cover, true)).toEqual([{ x: 0, y: 1 }]);
});

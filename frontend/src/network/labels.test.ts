import { expect, test } from "vitest";
import { placeLabels } from "./labels";

const node = (name: string, x: number, y: number) => ({ name, x, y, radius: 10 });

test("a label goes below its node, unless an edge arrives there", () => {
  const alone = node("A", 100, 0);
  expect(placeLabels([alone], () => [], 200).get(alone)?.y).toBeGreaterThan(10);
  expect(placeLabels([alone], () => [{ x: 105, y: 90 }], 200).get(alone)?.y).toBeLessThan(-10);
});

test("a label at the picture's rim turns inwards", () => {
  const outer = node("a long name", 190, 0);
  expect(placeLabels([outer], () => [], 200).get(outer)?.x).toBeLessThan(-10);
});

test("in a crowd the first nodes keep their labels", () => {
  const crowd = Array.from({ length: 9 }, (_, index) => node(`G${index}`, 100, 0));
  expect([...placeLabels(crowd, () => [], 200).keys()]).toEqual(crowd.slice(0, 4));
});

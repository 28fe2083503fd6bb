import { expect, test } from "vitest";
import { placeLabels } from "./labels";

const node = (name: string, x: number, y: number) => ({ name, x, y, radius: 10 });

test("a label goes below its node, unless an edge arrives there", () => {
  const alone = node("A", 0, 0);
  expect(placeLabels([alone], () => []).get(alone)?.y).toBeGreaterThan(10);
  expect(placeLabels([alone], () => [{ x: 5, y: 90 }]).get(alone)?.y).toBeLessThan(-10);
});

test("in a crowd the first nodes keep their labels", () => {
  const crowd = Array.from({ length: 9 }, (_, index) => node(`G${index}`, 0, 0));
  expect([...placeLabels(crowd, () => []).keys()]).toEqual(crowd.slice(0, 4));
});

import { expect, test } from "vitest";
import { tellingTime } from "./telling";

test.each([
  [[0, -3, -1], 10],
  [[0, 3, 2], undefined],
  [[0, 0, 0], undefined],
  [[], undefined],
])("a response of sizes %j opens at %s", (sizes, time) => {
  expect(tellingTime(sizes.map((size, at) => ({ time: 10 * at, size })))).toBe(time);
});

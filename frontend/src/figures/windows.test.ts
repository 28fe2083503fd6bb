import { expect, test } from "vitest";
import { windowsOf } from "./windows";

test.each([
  [[0, 0, 1, 1, 0], [[10, 30]]],
  [[0, 0.5, 1, 0.2, 0], [[5, 22]]],
  [
    [0, 1, 0, 0.1, 0],
    [
      [0, 10],
      [20, 30],
    ],
  ],
  [[0, 0, 0, 0, 0], []],
])("treated shares of %j are the windows %j", (shares, expected) => {
  const levels = shares.map((level, step) => ({
    name: "drug",
    series: "a",
    time: 10 * step,
    level,
  }));
  expect(windowsOf(levels).map(({ start, end }) => [start, end])).toEqual(expected);
});

import { expect, test } from "vitest";
import { arrange } from "./arrange";
import { ranksThatFit } from "./useCells";

function course(variable: string, module: number, values: (number | null)[]) {
  return values.map((value, time) => ({ variable, module, time, value }));
}

const cells = [
  ...course("late", 1, [0, null, 2]),
  ...course("early", 2, [3, 1, 0]),
  ...course("mid", 1, [0, 5, 0]),
];

test("lines are ordered by their peak, within modules or over all", () => {
  const names = (order: "module" | "peak") =>
    arrange(cells, order).lines.map((line) => line.variable);
  expect(names("module")).toEqual(["mid", "late", "early"]);
  expect(names("peak")).toEqual(["early", "mid", "late"]);
});

test("repeats are averaged into one line of z-scores, and gaps stay gaps", () => {
  const { lines } = arrange(
    [...course("a", 1, [0, null, 2]), ...course("a", 1, [8, null, 2])],
    "peak",
  );
  expect(lines.map((line) => line.values)).toEqual([[1, null, -1]]);
});

test("small modules leave their spare lines to the large ones", () => {
  expect(ranksThatFit([9000, 20, 400], 500)).toBe(240);
  expect(ranksThatFit([300, 20], 500)).toBeGreaterThanOrEqual(300);
});

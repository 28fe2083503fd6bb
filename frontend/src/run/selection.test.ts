import { expect, test } from "vitest";
import { nearestTime, toggled } from "./selection";

test("a node joins the selection, and leaves it to the next when picked again", () => {
  expect(toggled({ node: "a", also: [] }, "b")).toMatchObject({ node: "a", also: ["b"] });
  expect(toggled({ node: "a", also: ["b"] }, "a")).toMatchObject({ node: "b", also: [] });
});

test.each([
  ["10", 1],
  ["0", 0],
  ["55", 3],
  ["1e9", 4],
  ["soon", 2],
  [null, 2],
])("the time %s opens at step %i", (wanted, index) => {
  expect(nearestTime([0, 10, 20, 60, 120], wanted)).toBe(index);
});

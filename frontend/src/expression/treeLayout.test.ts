import { expect, test } from "vitest";
import type { TreeNode } from "./rows";
import { placeTree } from "./treeLayout";

test("leaves take a row each, and a question stands between its answers", () => {
  const placed = placeTree([1, 2, 3, 6, 7].map((node) => ({ node }) as TreeNode));
  expect(placed.map(({ node, depth, row }) => [node, depth, row])).toEqual([
    [1, 0, 1.25],
    [3, 1, 0.5],
    [7, 2, 0],
    [6, 2, 1],
    [2, 1, 2],
  ]);
});

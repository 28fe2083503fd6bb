import type { TreeNode } from "./rows";

export interface Placed extends TreeNode {
  depth: number;
  /** Leaves take a row each, and a question stands between its answers. */
  row: number;
}

/** The root first. Higher values are above lower ones. */
export function placeTree(nodes: TreeNode[]): Placed[] {
  const byNumber = new Map(nodes.map((one) => [one.node, one]));
  let leaves = 0;
  function place(number: number, depth: number): Placed[] {
    const node = byNumber.get(number);
    if (!node) return [];
    const above = place(2 * number + 1, depth + 1);
    const below = place(2 * number, depth + 1);
    const row = above[0] && below[0] ? (above[0].row + below[0].row) / 2 : leaves++;
    return [{ ...node, depth, row }, ...above, ...below];
  }
  return place(1, 0);
}

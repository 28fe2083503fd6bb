import { shortened } from "../ui/format";
import type { Disc, Point } from "./geometry";

/** A node's name and any alias below it, and their centre as an offset from its node's. */
export interface Label extends Point {
  lines: string[];
}

interface Box extends Point {
  halfWidth: number;
  halfHeight: number;
}

const MOST_LABELS = 120;
const LETTER = { width: 6.6, height: 11 };
const SIDES = [
  { x: 0, y: 1 },
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: -1, y: 0 },
];

/**
 * Labels the nodes in the order given, each on the side that its edges leave most free, so that
 * arrowheads stay visible. A label is left out if it would cover a node or an earlier label, or
 * not fit within the picture's `width`.
 */
export function placeLabels<Node extends Disc & { name: string; alias?: string | null }>(
  nodes: Node[],
  neighbours: (node: Node) => Point[],
  width: number,
): Map<Node, Label> {
  const first = nodes.slice(0, MOST_LABELS);
  const labels = new Map<Node, Label>();
  const taken = first.map(({ x, y, radius }): Box => {
    return { x, y, halfWidth: 0.8 * radius, halfHeight: 0.8 * radius };
  });
  for (const [rank, node] of first.entries()) {
    const lines = [node.name, node.alias].flatMap((line) => (line ? shortened(line, 18) : []));
    const letters = Math.max(...lines.map((line) => line.length));
    const size = {
      halfWidth: (letters * LETTER.width) / 2,
      halfHeight: (lines.length * LETTER.height) / 2,
    };
    const boxes = freestSides(node, neighbours(node)).map(({ x, y }) => ({
      x: node.x + x * (node.radius + 3 + size.halfWidth),
      y: node.y + y * (node.radius + 3 + size.halfHeight),
      ...size,
    }));
    const free = boxes.find(
      (box) =>
        Math.min(box.x, width - box.x) >= box.halfWidth &&
        !taken.some((other) => overlap(box, other)),
    );
    const box = rank === 0 ? (free ?? boxes[0]) : free;
    if (!box) continue;
    taken.push(box);
    labels.set(node, { lines, x: box.x - node.x, y: box.y - node.y });
  }
  return labels;
}

function freestSides(node: Point, neighbours: Point[]): Point[] {
  const angles = neighbours.map(({ x, y }) => Math.atan2(y - node.y, x - node.x));
  // The cosine to the nearest edge. Beyond 60 degrees one side is as good as another.
  const crowding = ({ x, y }: Point) =>
    Math.max(0.5, ...angles.map((angle) => x * Math.cos(angle) + y * Math.sin(angle)));
  return SIDES.toSorted((a, b) => crowding(a) - crowding(b));
}

function overlap(a: Box, b: Box): boolean {
  return (
    Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth &&
    Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight
  );
}

import { type Disc, distance, type Point, type Size } from "./geometry";
import { LINE, textWidth } from "./text";

/** A node's name and any alias below it, and the direction in which they lie from the node. */
export interface Label extends Size {
  lines: string[];
  side: Point;
}

type Box = Point & Size;

const SLANT = Math.SQRT1_2;
const SIDES = [
  { x: 0, y: 1 },
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  ...[SLANT, -SLANT].flatMap((y) => [SLANT, -SLANT].map((x) => ({ x, y }))),
];

interface Options<Node> {
  /** Every node, labelled or not. */
  obstacles: Disc[];
  lines: (node: Node) => string[];
  neighbours: (node: Node) => Point[];
  /** Whether a node is worth a label even where that covers smaller nodes. */
  insists: (node: Node) => boolean;
  area: Size;
}

/**
 * Labels the nodes in the order given, each on the side that its edges leave most free, so that
 * arrowheads stay visible. A label is left out if it would cover a node or an earlier label, or
 * not fit within the `area`.
 */
export function placeLabels<Node extends Disc>(nodes: Node[], options: Options<Node>) {
  const { obstacles, neighbours, insists, area } = options;
  const labels = new Map<Node, Label>();
  const taken: Box[] = [];
  const inside = ({ x, y, width, height }: Box) =>
    Math.min(x, area.width - x) >= width / 2 && Math.min(y, area.height - y) >= height / 2;
  for (const node of nodes) {
    const lines = options.lines(node);
    const size = { width: Math.max(...lines.map(textWidth)) + 3, height: lines.length * LINE };
    const open = freestSides(node, neighbours(node))
      .map((side) => ({ side, ...size, ...labelCentre(node, { side, ...size }) }))
      .filter((box) => inside(box) && !taken.some((other) => overlap(box, other)));
    const clearOf = (least: number) =>
      open.find((box) => !obstacles.some((disc) => disc.radius >= least && covers(box, disc)));
    const box = clearOf(0) ?? (insists(node) ? (clearOf(0.8 * node.radius) ?? open[0]) : undefined);
    if (!box) continue;
    taken.push(box);
    labels.set(node, { lines, side: box.side, ...size });
  }
  return labels;
}

export function labelCentre(node: Disc, { side, width, height }: Omit<Label, "lines">): Point {
  return {
    x: node.x + side.x * (node.radius + 2) + (Math.sign(side.x) * width) / 2,
    y: node.y + side.y * (node.radius + 2) + (Math.sign(side.y) * height) / 2,
  };
}

function freestSides(node: Point, neighbours: Point[]): Point[] {
  // The cosine to the nearest edge. Beyond 60 degrees one side is as good as another.
  const crowding = ({ x, y }: Point) =>
    neighbours.reduce((most, other) => {
      const along = x * (other.x - node.x) + y * (other.y - node.y);
      return Math.max(most, along / (distance(node, other) || 1));
    }, 0.5);
  return SIDES.map((side) => ({ side, crowding: crowding(side) }))
    .sort((a, b) => a.crowding - b.crowding)
    .map(({ side }) => side);
}

function overlap(a: Box, b: Box): boolean {
  return (
    2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height
  );
}

function covers(box: Box, { x, y, radius }: Disc): boolean {
  const dx = Math.max(0, Math.abs(x - box.x) - box.width / 2);
  const dy = Math.max(0, Math.abs(y - box.y) - box.height / 2);
  return dx * dx + dy * dy < radius * radius;
}

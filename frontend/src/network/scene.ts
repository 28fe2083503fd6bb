import type { Edge } from "../api/rows";
import { shortened } from "../ui/format";
import type { Disc, Point } from "./geometry";
import type { Graph } from "./graph";

/** How the network looks at one moment. Sizes run from 0 to 1. */
export interface Snapshot {
  edge: (edge: Edge) => { inhibits: boolean; size: number };
  nodeSize: (name: string) => number;
}

export interface SceneNode extends Disc {
  name: string;
  label: string | null;
  faded: boolean;
}

export interface SceneEdge {
  edge: Edge;
  from: SceneNode;
  to: SceneNode;
  width: number;
  inhibits: boolean;
  dashed: boolean;
  faded: boolean;
}

export interface SceneOptions {
  graph: Graph;
  shown: Edge[];
  snapshot: Snapshot;
  focus: string | null;
  place: (name: string) => Point;
  width: number;
  height: number;
}

const MOST_LABELS = 150;
const LETTER = { width: 6.4, height: 13 };

/** Everything to draw, in pixels. All but the focused node and its neighbours fade. */
export function buildScene({ graph, shown, snapshot, focus, place, width, height }: SceneOptions) {
  const touches = (edge: Edge) => edge.source === focus || edge.target === focus;
  const near = new Set([focus, ...shown.filter(touches).flatMap((e) => [e.source, e.target])]);
  const focused = focus !== null && graph.nodes.includes(focus);
  const room = Math.sqrt((width * height) / graph.nodes.length);
  const largest = Math.min(30, Math.max(7, room * 0.25));
  const smallest = largest * (largest > 20 ? 0.55 : 0.35);
  const widest = Math.min(6, Math.max(2, room * 0.06));

  const nodes = new Map(
    graph.nodes.map((name): [string, SceneNode] => {
      const radius = smallest + (largest - smallest) * snapshot.nodeSize(name);
      const faded = focused && !near.has(name);
      return [name, { name, ...place(name), radius, faded, label: null }];
    }),
  );
  const edges = shown.toReversed().map((edge): SceneEdge => {
    const { inhibits, size } = snapshot.edge(edge);
    return {
      edge,
      from: nodes.get(edge.source) as SceneNode,
      to: nodes.get(edge.target) as SceneNode,
      width: 0.7 + (widest - 0.7) * size,
      inhibits,
      dashed: edge.confidence < graph.threshold,
      faded: focused && !touches(edge),
    };
  });
  const visible = [...nodes.values()].filter(
    ({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height,
  );
  const claim = (node: SceneNode) => (node.name === focus ? 2 : node.faded ? 0 : 1);
  label(visible.sort((a, b) => claim(b) - claim(a) || b.radius - a.radius));
  return { nodes: [...nodes.values()], edges };
}

/** Labels the nodes in the order given, skipping any whose label would cover an earlier one. */
function label(nodes: SceneNode[]): void {
  const taken: (Point & { half: number })[] = [];
  for (const node of nodes) {
    const text = shortened(node.name, 18);
    const box = { x: node.x, y: node.y + node.radius, half: (text.length * LETTER.width) / 2 };
    const covers = taken.some(
      ({ x, y, half }) =>
        Math.abs(x - box.x) < half + box.half && Math.abs(y - box.y) < LETTER.height,
    );
    if (covers) continue;
    node.label = text;
    if (taken.push(box) === MOST_LABELS) return;
  }
}

import type { Edge } from "../api/rows";
import type { Aliases } from "../ui/aliases";
import type { Disc, Point } from "./geometry";
import { type Graph, rewires } from "./graph";
import { placeLabels } from "./labels";

/** How the network looks at one moment. Sizes run from 0 to 1. */
export interface Snapshot {
  edge: (edge: Edge) => { inhibits: boolean; size: number };
  nodeSize: (name: string) => number;
  nodeColour?: (name: string) => string | undefined;
  /** For every edge, where colour is kept for the nodes. */
  edgeColour?: string;
}

export interface SceneNode extends Disc {
  name: string;
  alias?: string | null;
  faded: boolean;
}

export interface SceneEdge {
  edge: Edge;
  from: SceneNode;
  to: SceneNode;
  width: number;
  inhibits: boolean;
  dashed: boolean;
  rewires: boolean;
  faded: boolean;
}

export interface SceneOptions {
  graph: Graph;
  aliases: Aliases;
  /** Edges under this confidence are dashed. */
  threshold: number;
  snapshot: Snapshot;
  focus: string | null;
  place: (name: string) => Point;
  width: number;
  height: number;
}

/** Everything to draw, in pixels. All but the focused node and its neighbours fade. */
export function buildScene(options: SceneOptions) {
  const { graph, aliases, threshold, snapshot, focus, place, width, height } = options;
  const touches = (edge: Edge) => edge.source === focus || edge.target === focus;
  const near = new Set([
    focus,
    ...graph.edges.filter(touches).flatMap((e) => [e.source, e.target]),
  ]);
  const focused = focus !== null && graph.nodes.includes(focus);
  const room = Math.sqrt((width * height) / graph.nodes.length);
  const largest = Math.min(30, Math.max(7, room * 0.22));
  const smallest = largest * (largest > 20 ? 0.55 : 0.35);
  const widest = Math.min(6, Math.max(2, room * 0.06));

  const nodes = new Map(
    graph.nodes.map((name): [string, SceneNode] => {
      const radius = smallest + (largest - smallest) * snapshot.nodeSize(name);
      const faded = focused && !near.has(name);
      return [name, { name, alias: aliases.get(name), ...place(name), radius, faded }];
    }),
  );
  const edges = graph.edges.toReversed().map((edge): SceneEdge => {
    const { inhibits, size } = snapshot.edge(edge);
    const dashed = edge.confidence < threshold;
    return {
      edge,
      from: nodes.get(edge.source) as SceneNode,
      to: nodes.get(edge.target) as SceneNode,
      width: 0.9 + (widest - 0.9) * size * (dashed ? 0.5 : 1),
      inhibits,
      dashed,
      faded: focused && !touches(edge),
      rewires: rewires(edge),
    };
  });
  const visible = [...nodes.values()].filter(
    ({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height,
  );
  const claim = (node: SceneNode) => (node.name === focus ? 2 : node.faded ? 0 : 1);
  visible.sort((a, b) => claim(b) - claim(a) || b.radius - a.radius);
  const pairs = edges.flatMap(({ from, to }) => [
    { from, to },
    { from: to, to: from },
  ]);
  const around = Map.groupBy(pairs, (pair) => pair.from);
  const neighbours = (node: SceneNode) => around.get(node)?.map((pair) => pair.to) ?? [];
  const labels = placeLabels(visible, neighbours, width);
  return { nodes: [...nodes.values()], edges, labels };
}

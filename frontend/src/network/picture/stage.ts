import type { Edge } from "../../api/rows";
import type { Aliases } from "../../ui/aliases";
import { shortened } from "../../ui/format";
import { type Graph, pairOf } from "../graph";
import { at, type Layout, neighboursIn } from "../layout/layout";
import { type Disc, distance, isWithin, type Point, type Size } from "./geometry";
import { placeLabels } from "./labels";
import { type Marked, markedNodes } from "./portrait";
import { bendAround, type Route } from "./routes";

/** Edges times nodes. In a denser picture there is no way around the nodes. */
const MOST_ROUTED = 200_000;
const PIXELS_PER_LABEL = 1800;
const ALWAYS_LABELLED = 12;
const HUB = 15;
const UNZOOMED = { k: 1, x: 0, y: 0 };

/** A node in pixels, with the largest radius that it gets. */
export interface Spot extends Disc {
  name: string;
  faded: boolean;
}

export interface Link extends Route {
  edge: Edge;
  key: string;
  from: Spot;
  to: Spot;
  faded: boolean;
  selected: boolean;
}

export interface StageOptions {
  graph: Graph;
  layout: Layout;
  aliases: Aliases;
  marked: Marked;
  peakSize: (name: string) => number;
  area: Size;
  /** Zooming spreads the nodes more than it enlarges them, which is what untangles a dense graph. */
  view?: typeof UNZOOMED;
  /** A node to label in any case. */
  pointed?: string | null;
  mostLetters: number;
}

export type Stage = ReturnType<typeof setStage>;

/** What stays put as time moves: places, bends and labels. All but the marked and their neighbours fade. */
export function setStage(options: StageOptions) {
  const { graph, layout, aliases, marked, peakSize, area, view = UNZOOMED, pointed } = options;
  const { place, locate } = framing(area, graph.nodes.length, view);
  const points = graph.nodes.map((name) => place(at(layout, name)));
  const { radius, widest } = sizing(points, view.k * Math.sqrt(area.width * area.height));
  const neighbours = neighboursIn(graph);
  const chosen = new Set(markedNodes(marked).filter((name) => graph.nodes.includes(name)));
  const near = new Set([...chosen].flatMap((name) => [name, ...neighbours(name)]));

  const spots = graph.nodes.map((name, index): Spot => {
    const faded = chosen.size > 0 && !near.has(name);
    return { name, ...(points[index] as Point), radius: radius(peakSize(name)), faded };
  });
  const byName = new Map(spots.map((spot) => [spot.name, spot]));
  const spotOf = (name: string) => byName.get(name) as Spot;
  const pairs = new Set(graph.edges.map(pairOf));
  const obstacles = graph.edges.length * spots.length <= MOST_ROUTED ? spots : [];
  const links = graph.edges.toReversed().map((edge): Link => {
    const [from, to] = [spotOf(edge.source), spotOf(edge.target)];
    const twoWay = pairs.has(pairOf({ source: edge.target, target: edge.source }));
    const faded = chosen.size > 0 && !chosen.has(edge.source) && !chosen.has(edge.target);
    const bend = bendAround(from, to, obstacles, twoWay, area);
    const selected = edge.source === marked.source && edge.target === marked.node;
    return { edge, key: pairOf(edge), from, to, bend, faded, selected };
  });

  const visible = spots.filter((spot) => isWithin(spot, area));
  const claim = ({ name, faded }: Spot) => (name === pointed || chosen.has(name) ? 2 : +!faded);
  const ranked = visible.toSorted((a, b) => claim(b) - claim(a) || b.radius - a.radius);
  const leading = new Set(ranked.slice(0, Math.max(ALWAYS_LABELLED, chosen.size + 1)));
  const labels = placeLabels(ranked.slice(0, (area.width * area.height) / PIXELS_PER_LABEL), {
    obstacles: visible,
    lines: ({ name }) =>
      [name, aliases.get(name)].flatMap((line) =>
        line ? shortened(line, options.mostLetters) : [],
      ),
    neighbours: ({ name }) => neighbours(name).map(spotOf),
    insists: (spot) =>
      leading.has(spot) ||
      neighbours(spot.name).length >= HUB ||
      visible.length <= 3 * ALWAYS_LABELLED,
    area,
  });
  return {
    spots,
    links,
    labels,
    chosen,
    radius,
    widest,
    headSize: Math.min(1, widest / 3),
    locate,
  };
}

/** From the unit square to pixels, and back. */
function framing(area: Size, nodes: number, view: typeof UNZOOMED) {
  // Few nodes are drawn large.
  const margin = Math.min(nodes > 40 ? 22 : 46, area.height / 9);
  const [width, height] = [area.width - 3 * margin, area.height - 2 * margin];
  return {
    place: ({ x, y }: Point) => ({
      x: view.x + view.k * (1.5 * margin + x * width),
      y: view.y + view.k * (margin + y * height),
    }),
    locate: ({ x, y }: Point) => ({
      x: ((x - view.x) / view.k - 1.5 * margin) / width,
      y: ((y - view.y) / view.k - margin) / height,
    }),
  };
}

/** Marks are as large as the room between the nodes allows. */
function sizing(points: Point[], side: number) {
  const room = side / Math.sqrt(points.length);
  const gaps = points
    .filter((_, index) => index % Math.ceil(points.length / 60) === 0)
    .map((p) => points.reduce((gap, q) => (p === q ? gap : Math.min(gap, distance(p, q))), side))
    .sort((a, b) => a - b);
  const spacing = gaps[Math.floor(gaps.length / 3)] ?? side;
  const largest = Math.min(30, Math.max(8, Math.min(0.22 * room, 0.45 * spacing)));
  const smallest = Math.max(1.5, Math.min(largest * (largest > 20 ? 0.55 : 0.35), 0.25 * spacing));
  return {
    // In steps too small to see, so that a time step redraws only the marks that change.
    radius: (size: number) => Math.round(4 * (smallest + (largest - smallest) * size)) / 4,
    widest: Math.min(6, Math.max(1.6, 0.06 * room)),
  };
}

import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";
import type { Point } from "./geometry";
import type { Graph } from "./graph";

/** Node positions in the unit square. */
export type Layout = ReadonlyMap<string, Point>;

type Body = SimulationNodeDatum & Point & { name: string };

interface Link {
  source: Body;
  target: Body;
  pull: number;
}

const STARTS = 8;
const MOST_RESTARTED = 60;

/** One layout for all times and series, so that nodes stay put. The same graph gives the same layout. */
export function forceLayout({ nodes, edges }: Graph): Layout {
  // A small graph is laid out from several starts. The least tangled one wins.
  const starts = Array.from(
    { length: Math.max(nodes.length, edges.length) > MOST_RESTARTED ? 1 : STARTS },
    (_, first) => settle({ nodes: [...nodes.slice(first), ...nodes.slice(0, first)], edges }),
  );
  const { bodies } = starts.reduce((best, start) =>
    crossings(start.links) < crossings(best.links) ? start : best,
  );
  const across = unitScale(bodies.map((body) => body.x));
  const down = unitScale(bodies.map((body) => body.y));
  return new Map(bodies.map(({ name, x, y }) => [name, { x: across(x), y: down(y) }]));
}

function settle({ nodes, edges }: Graph) {
  const bodies = new Map(nodes.map((name) => [name, { name } as Body]));
  const degrees = new Map<string, number>();
  for (const name of edges.flatMap((edge) => [edge.source, edge.target])) {
    degrees.set(name, (degrees.get(name) ?? 0) + 1);
  }
  const links = edges.map(({ source, target }) => {
    const degree = Math.min(degrees.get(source) ?? 1, degrees.get(target) ?? 1);
    const [from, to] = [bodies.get(source), bodies.get(target)] as [Body, Body];
    return { source: from, target: to, pull: 1 / Math.sqrt(degree) };
  });
  const ticks = nodes.length > 500 ? 120 : 300;
  forceSimulation([...bodies.values()])
    .alphaDecay(1 - 0.001 ** (1 / ticks))
    .force(
      "links",
      forceLink<Body, Link>(links)
        .distance(60)
        .strength((link) => link.pull),
    )
    .force("repulsion", forceManyBody().strength(-300))
    .force("x", forceX().strength(0.12))
    .force("y", forceY().strength(0.16))
    .stop()
    .tick(ticks / 3)
    // Only now, as nodes that cannot pass each other stay tangled.
    .force("room", forceCollide(36))
    .tick((2 * ticks) / 3);
  return { bodies: [...bodies.values()], links };
}

function crossings(links: Link[]): number {
  const side = ({ source: a, target: b }: Link, { x, y }: Point) =>
    (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
  const splits = (one: Link, other: Link) => side(one, other.source) * side(one, other.target) < 0;
  const crossed = (one: Link) => links.filter((other) => splits(one, other) && splits(other, one));
  return links.reduce((sum, link) => sum + crossed(link).length, 0) / 2;
}

function unitScale(values: number[]): (value: number) => number {
  const low = Math.min(...values);
  const span = Math.max(...values) - low;
  return (value) => (span ? (value - low) / span : 0.5);
}

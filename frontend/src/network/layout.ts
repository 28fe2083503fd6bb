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

/** One layout for all times and series, so that nodes stay put. The same graph gives the same layout. */
export function forceLayout({ nodes, edges, startingCut }: Graph): Layout {
  const bodies = nodes.map((name) => ({ name }) as Body);
  const degrees = new Map<string, number>();
  for (const name of edges.flatMap((edge) => [edge.source, edge.target])) {
    degrees.set(name, (degrees.get(name) ?? 0) + 1);
  }
  const links = edges.map(({ source, target, confidence }) => {
    const degree = Math.min(degrees.get(source) ?? 1, degrees.get(target) ?? 1);
    return { source, target, pull: (confidence >= startingCut ? 1 : 0.05) / Math.sqrt(degree) };
  });
  const ticks = nodes.length > 500 ? 120 : 300;
  forceSimulation(bodies)
    .alphaDecay(1 - 0.001 ** (1 / ticks))
    .force(
      "links",
      forceLink<Body, (typeof links)[number]>(links)
        .id((body) => body.name)
        .distance(60)
        .strength((link) => link.pull),
    )
    .force("repulsion", forceManyBody().strength(-220))
    .force("room", forceCollide(30))
    .force("x", forceX().strength(0.12))
    .force("y", forceY().strength(0.16))
    .stop()
    .tick(ticks);
  const across = unitScale(bodies.map((body) => body.x));
  const down = unitScale(bodies.map((body) => body.y));
  return new Map(bodies.map(({ name, x, y }) => [name, { x: across(x), y: down(y) }]));
}

function unitScale(values: number[]): (value: number) => number {
  const low = Math.min(...values);
  const span = Math.max(...values) - low;
  return (value) => (span ? (value - low) / span : 0.5);
}

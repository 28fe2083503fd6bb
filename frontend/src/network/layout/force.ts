import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { Graph } from "../graph";
import type { Point } from "../picture/geometry";
import { around, at, centreOf, type Layout, neighboursIn, stretched } from "./layout";

type Body = Point & { name: string; fx?: number; fy?: number };

const STEP = 60;
const STARTS = 7;
const MOST_RESTARTED = 60;
const ASPECT = 1.4;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Linked nodes near each other. The same graph gives the same layout. */
export function forceLayout(graph: Graph): Layout {
  const { nodes, edges } = graph;
  if (Math.max(nodes.length, edges.length) > MOST_RESTARTED) {
    return spread(graph, settle(graph, asTree(graph)), new Map());
  }
  // A small graph is laid out from several starts. The least tangled one wins.
  const starts = Array.from({ length: STARTS }, (_, first) => {
    const turned = [...nodes.slice(first), ...nodes.slice(0, first)];
    const bodies = turned.map((name) => ({ name }) as Body);
    return settle(graph, bodies);
  });
  return [...starts, settle(graph, asTree(graph))].reduce((best, start) =>
    crossings(graph, start) < crossings(graph, best) ? start : best,
  );
}

/** Finds room for the nodes that `fixed` lacks, and moves none of those that it has. */
export function extended(fixed: Layout, graph: Graph): Layout {
  const neighbours = neighboursIn(graph);
  const start = new Map(fixed);
  for (const [index, name] of graph.nodes.entries()) {
    if (start.has(name)) continue;
    const beside = centreOf(neighbours(name).flatMap((other) => start.get(other) ?? []));
    const reach = beside ? 0.7 / Math.sqrt(graph.nodes.length) : 0.55;
    start.set(name, around(beside ?? { x: 0.5, y: 0.5 }, reach, index * GOLDEN_ANGLE));
  }
  return spread(graph, start, fixed);
}

/** Each connected part as a tree fanned out from its hub: a start that has few tangles to undo. */
function asTree(graph: Graph): Body[] {
  const neighbours = neighboursIn(graph);
  const children = new Map<string, string[]>();
  const walk = (name: string, depth: number): { name: string; depth: number }[] => [
    { name, depth },
    ...(children.get(name) ?? []).flatMap((child) => walk(child, depth + 1)),
  ];
  const bodies: Body[] = [];
  let parts = 0;
  for (const root of graph.nodes.toSorted((a, b) => neighbours(b).length - neighbours(a).length)) {
    if (children.has(root)) continue;
    const reached = new Set([root]);
    for (const name of reached) {
      const fresh = [...new Set(neighbours(name))].filter((other) => !reached.has(other));
      children.set(name, fresh);
      for (const other of fresh) reached.add(other);
    }
    // The parts lie like the seeds of a sunflower.
    const reach = 0.5 * STEP * Math.sqrt(parts && bodies.length + reached.size / 2);
    const centre = around({ x: 0, y: 0 }, reach, GOLDEN_ANGLE * parts++);
    for (const [place, { name, depth }] of walk(root, 0).entries()) {
      bodies.push({ name, ...around(centre, STEP * depth, (2 * Math.PI * place) / reached.size) });
    }
  }
  return bodies;
}

function settle(graph: Graph, bodies: Body[]): Layout {
  const ticks = Math.round(Math.min(300, Math.max(40, 50_000 / bodies.length)));
  const simulation = forceSimulation(bodies)
    .alphaDecay(1 - 0.001 ** (1 / ticks))
    .force("links", springs(graph, 1))
    .force("repulsion", forceManyBody().strength(-300).theta(1.2))
    .force("x", forceX().strength(0.12))
    .force("y", forceY().strength(0.16))
    .stop()
    .tick(Math.round(ticks / 3));
  // Only now, as nodes that cannot pass each other stay tangled.
  if (bodies.length <= MOST_RESTARTED) simulation.force("room", forceCollide(36));
  simulation.tick(Math.round((2 * ticks) / 3));
  return stretched(new Map(bodies.map((body) => [body.name, body])));
}

/** Pushes crowded nodes into the free parts of the picture, until each has its share of room. */
function spread(graph: Graph, start: Layout, fixed: Layout): Layout {
  const height = STEP * Math.sqrt(graph.nodes.length / ASPECT);
  const width = ASPECT * height;
  const bodies = graph.nodes.map((name): Body => {
    const [x, y] = [at(start, name).x * width, at(start, name).y * height];
    return { name, x, y, ...(fixed.has(name) && { fx: x, fy: y }) };
  });
  const large = bodies.length > 500;
  const simulation = forceSimulation(bodies)
    .alphaDecay(0.1)
    .force("links", springs(graph, fixed.size ? 0.12 : 0))
    .force("room", forceCollide(STEP * (large ? 0.33 : fixed.size ? 0.42 : 0.35)))
    .stop();
  for (let tick = 0; tick < (large ? 20 : 80); tick++) {
    simulation.tick();
    for (const body of bodies) {
      body.x = Math.min(width, Math.max(0, body.x));
      body.y = Math.min(height, Math.max(0, body.y));
    }
  }
  return new Map(
    bodies.map(({ name, x, y }) => [name, fixed.get(name) ?? { x: x / width, y: y / height }]),
  );
}

/** Edges between hubs pull less, or the hubs would clump. */
function springs(graph: Graph, strength: number) {
  const neighbours = neighboursIn(graph);
  const links = graph.edges.map(({ source, target }) => {
    const degree = Math.min(neighbours(source).length, neighbours(target).length);
    return { source, target, pull: strength / Math.sqrt(degree) };
  });
  return forceLink<Body, (typeof links)[number]>(links)
    .id((body) => body.name)
    .distance(STEP)
    .strength((link) => link.pull);
}

function crossings({ edges }: Graph, layout: Layout): number {
  const links = edges.map(({ source, target }) => ({
    a: at(layout, source),
    b: at(layout, target),
  }));
  type Link = (typeof links)[number];
  const side = ({ a, b }: Link, { x, y }: Point) =>
    (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
  const splits = (one: Link, other: Link) => side(one, other.a) * side(one, other.b) < 0;
  const crossed = (one: Link) => links.filter((other) => splits(one, other) && splits(other, one));
  return links.reduce((sum, link) => sum + crossed(link).length, 0) / 2;
}

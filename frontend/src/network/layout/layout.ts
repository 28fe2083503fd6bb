import type { Graph } from "../graph";
import type { Point } from "../picture/geometry";

/** Node positions in the unit square. */
export type Layout = ReadonlyMap<string, Point>;

export function at(layout: Layout, name: string): Point {
  return layout.get(name) as Point;
}

/** Stretches the positions to fill the unit square. */
export function stretched(layout: Layout): Layout {
  const across = unitScale([...layout.values()].map((point) => point.x));
  const down = unitScale([...layout.values()].map((point) => point.y));
  return new Map([...layout].map(([name, { x, y }]) => [name, { x: across(x), y: down(y) }]));
}

function unitScale(values: number[]): (value: number) => number {
  const low = Math.min(...values);
  const span = Math.max(...values) - low;
  return (value) => (span > 1e-9 ? (value - low) / span : 0.5);
}

/** Gives the nodes that share an edge with a node, in either direction. */
export function neighboursIn({ nodes, edges }: Graph): (name: string) => string[] {
  const around = new Map(nodes.map((name) => [name, [] as string[]]));
  for (const { source, target } of edges) {
    around.get(source)?.push(target);
    around.get(target)?.push(source);
  }
  return (name) => around.get(name) ?? [];
}

export function centreOf(points: Point[]): Point | undefined {
  const mean = (axis: keyof Point) => points.reduce((sum, p) => sum + p[axis], 0) / points.length;
  return points.length ? { x: mean("x"), y: mean("y") } : undefined;
}

export function around({ x, y }: Point, radius: number, angle: number): Point {
  return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
}

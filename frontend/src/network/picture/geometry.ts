export interface Point {
  x: number;
  y: number;
}

export interface Disc extends Point {
  radius: number;
}

export interface Size {
  width: number;
  height: number;
}

const GAP = 2.5;

/**
 * An edge from rim to rim: a line, an arrowhead or a bar at the target, and its middle.
 * `bend` is how far to the left its control point lies, as a share of its length.
 */
export function edgePaths(
  from: Disc,
  to: Disc,
  bend: number,
  width: number,
  inhibits: boolean,
  headSize = 1,
) {
  const control = {
    x: (from.x + to.x) / 2 + (to.y - from.y) * bend,
    y: (from.y + to.y) / 2 - (to.x - from.x) * bend,
  };
  const leave = outwards(from, control);
  const arrive = outwards(to, control);
  const tip = to.radius + GAP * headSize;
  const length = inhibits ? 1.5 * headSize + width * 0.4 : 5 * headSize + width * 1.6;
  const half = inhibits ? 3.5 * headSize + width * 1.1 : 2.2 * headSize + width * 0.9;
  const nose = inhibits ? half : 0;
  const corners = [
    arrive(tip, nose),
    arrive(tip + length, half),
    arrive(tip + length, -half),
    arrive(tip, -nose),
  ];
  const [start, end] = [leave(from.radius), arrive(tip + length - 0.5)];
  return {
    line: `M${pair(start)}Q${pair(control)} ${pair(end)}`,
    head: `M${corners.map(pair).join("L")}Z`,
    middle: { x: (start.x + 2 * control.x + end.x) / 4, y: (start.y + 2 * control.y + end.y) / 4 },
  };
}

/** A line through the values that fits inside a disc of radius 1 about the origin. */
export function sparkline(points: { time: number; value: number }[]): string {
  const fitted = (values: number[], reach: number) => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return values.map((value) => (high > low ? (2 * (value - low)) / (high - low) - 1 : 0) * reach);
  };
  const xs = fitted(
    points.map((point) => point.time),
    0.72,
  );
  const ys = fitted(
    points.map((point) => point.value),
    -0.46,
  );
  return xs.map((x, index) => `${index ? "L" : "M"}${pair({ x, y: ys[index] ?? 0 })}`).join("");
}

/** Gives points by their distance from `origin` towards `goal`, and to the side of that line. */
function outwards(origin: Point, goal: Point) {
  const length = distance(origin, goal) || 1;
  const [cos, sin] = [(goal.x - origin.x) / length, (goal.y - origin.y) / length];
  return (along: number, aside = 0) => ({
    x: origin.x + along * cos - aside * sin,
    y: origin.y + along * sin + aside * cos,
  });
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

export function isWithin({ x, y }: Point, { width, height }: Size): boolean {
  return x >= 0 && x <= width && y >= 0 && y <= height;
}

export function pair({ x, y }: Point): string {
  return `${Math.round(100 * x) / 100},${Math.round(100 * y) / 100}`;
}

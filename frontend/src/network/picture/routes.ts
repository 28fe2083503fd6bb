import { type Disc, distance, isWithin, type Point, type Size } from "./geometry";

/** In order of preference. To the left comes first, which keeps the two directions of a pair apart. */
const BENDS = [0.12, 0.04, 0.22, -0.06, -0.14, 0.34, -0.24, 0.48, -0.36, -0.5, 0.64];
const LEFTWARD = BENDS.filter((bend) => bend > 0.1);
const LEAST_PARTING = 9;
const CLEARANCE = 4;

export interface Route {
  from: Point;
  to: Point;
  bend: number;
}

/** The bend that keeps an edge in the `area` and clearest of `obstacles`. A two-way pair keeps left. */
export function bendAround(
  from: Point,
  to: Point,
  obstacles: Disc[],
  twoWay: boolean,
  area: Size,
): number {
  const length = distance(from, to) || 1;
  const near = obstacles.flatMap((disc) => {
    const { along, aside } = seenFrom(from, to, disc);
    const between = disc !== from && disc !== to && along > 0 && along < 1;
    return between && Math.abs(aside) < length / 3 + disc.radius ? { along, aside, disc } : [];
  });
  const intrusion = (bend: number) =>
    near.reduce((sum, { along, aside, disc }) => {
      const gap = Math.abs(aside - swerve(along, bend) * length);
      return sum + Math.max(0, disc.radius + CLEARANCE - gap);
    }, 0);
  const strays = (bend: number) => {
    const x = (from.x + to.x + (to.y - from.y) * bend) / 2;
    const y = (from.y + to.y - (to.x - from.x) * bend) / 2;
    return isWithin(from, area) && isWithin(to, area) && !isWithin({ x, y }, area);
  };
  const costs = (twoWay ? LEFTWARD : BENDS).map((bend, rank) => ({
    bend,
    cost: strays(bend) ? Infinity : intrusion(bend) + rank / 4,
  }));
  const { bend } = costs.reduce((best, one) => (one.cost < best.cost ? one : best));
  return twoWay ? Math.max(bend, LEAST_PARTING / length) : bend;
}

/** The route that passes closest to a point, if any comes within `reach`. */
export function routeAt<One extends Route>(routes: One[], point: Point, reach: number) {
  let [closest, least]: [One | undefined, number] = [undefined, reach];
  for (const route of routes) {
    const { along, aside } = seenFrom(route.from, route.to, point);
    const gap = Math.abs(aside - swerve(along, route.bend) * distance(route.from, route.to));
    if (along > 0 && along < 1 && gap < least) [closest, least] = [route, gap];
  }
  return closest;
}

/** A point as a share of the way along a straight line, and in pixels to the left of it. */
function seenFrom(from: Point, to: Point, { x, y }: Point) {
  const [dx, dy, length] = [to.x - from.x, to.y - from.y, distance(from, to) || 1];
  return {
    along: ((x - from.x) * dx + (y - from.y) * dy) / length ** 2,
    aside: ((x - from.x) * dy - (y - from.y) * dx) / length,
  };
}

/** How far a quadratic curve is from its chord, as a share of that chord's length. */
function swerve(along: number, bend: number): number {
  return 2 * along * (1 - along) * bend;
}

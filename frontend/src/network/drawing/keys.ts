import { distance, type Point } from "../picture/geometry";

export const ZOOM_STEP = 1.5;
export const PAN_STEP = 60;

export const DIRECTIONS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The nearest of the points that lie in a direction. Straight ahead counts as nearer. */
export function nextTowards<One extends Point>(points: One[], from: Point, direction: Point) {
  const ahead = ({ x, y }: Point) => (x - from.x) * direction.x + (y - from.y) * direction.y;
  const cost = (point: Point) => distance(from, point) ** 2 / ahead(point);
  return points
    .filter((point) => ahead(point) > 0)
    .sort((a, b) => cost(a) - cost(b))
    .at(0);
}

/** The item `step` places on, round and round. From outside the list, its first or last. */
export function cycled<Item>(items: Item[], place: number, step: number): Item | undefined {
  return items.at((place < 0 ? Math.min(0, step) : place + step) % items.length);
}

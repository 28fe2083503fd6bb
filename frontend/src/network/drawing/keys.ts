import type { KeyboardEvent } from "react";
import { distance, isWithin, type Point, type Size } from "../picture/geometry";
import type { Spot, Stage } from "../picture/stage";
import type { usePicking } from "./usePicking";
import { nodeOf } from "./useViewport";

export const ZOOM_STEP = 1.5;
const PAN_STEP = 60;
const MOVE_STEP = 15;

const DIRECTIONS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

interface Controls extends ReturnType<typeof usePicking> {
  stage: Stage;
  area: Size;
  move: (name: string, to: Point) => void;
  panBy: (by: Point) => void;
  zoomBy: (factor: number) => void;
  reset: () => void;
  onStep: ((by: number) => void) | undefined;
}

/** Does what a key pressed in a drawing asks for. Other keys are left to the browser. */
export function answerKey(event: KeyboardEvent, controls: Controls): void {
  const action = actionOf(event, controls);
  if (!action) return;
  event.preventDefault();
  action();
}

function actionOf(event: KeyboardEvent, controls: Controls): (() => void) | undefined {
  const { stage, area, move, panBy, zoomBy, onStep } = controls;
  const { spots, links } = stage;
  const { key, shiftKey } = event;
  const place = spots.findIndex(({ name }) => name === nodeOf(event));
  const [here, way, step] = [spots[place], DIRECTIONS[key], shiftKey ? -1 : 1];

  function goTo(spot: Spot | undefined) {
    if (!spot) return;
    if (!isWithin(spot, area)) panBy({ x: area.width / 2 - spot.x, y: area.height / 2 - spot.y });
    const marks = event.currentTarget.querySelectorAll<SVGElement>("[data-node]");
    marks[spots.indexOf(spot)]?.focus({ preventScroll: true });
  }

  function nextEdge() {
    const bestFirst = links.filter(({ from, to }) => from === here || to === here).reverse();
    const now = bestFirst.findIndex((link) => link.selected);
    const next = cycled(bestFirst, now, step);
    if (next) controls.pickEdge(next.edge);
  }

  const command = event.ctrlKey || event.metaKey;
  if (way && here && command && shiftKey) {
    return () => move(here.name, { x: here.x + way.x * MOVE_STEP, y: here.y + way.y * MOVE_STEP });
  }
  if (command || event.altKey) return undefined;
  if (way && shiftKey) return () => panBy({ x: -way.x * PAN_STEP, y: -way.y * PAN_STEP });
  if (way) return () => goTo(here ? nextTowards(spots, here, way) : spots[0]);
  const pick = here && (() => controls.pickNode(here.name, shiftKey));
  return {
    enter: pick,
    " ": pick,
    escape: controls.clear,
    e: nextEdge,
    n: () => goTo(cycled(spots, place, step)),
    "+": () => zoomBy(ZOOM_STEP),
    "=": () => zoomBy(ZOOM_STEP),
    "-": () => zoomBy(1 / ZOOM_STEP),
    "0": controls.reset,
    ",": () => onStep?.(-1),
    ".": () => onStep?.(1),
  }[key.toLowerCase()];
}

/** The nearest of the points that lie in a direction. Straight ahead counts as nearer. */
function nextTowards<One extends Point>(points: One[], from: Point, direction: Point) {
  const ahead = ({ x, y }: Point) => (x - from.x) * direction.x + (y - from.y) * direction.y;
  const cost = (point: Point) => distance(from, point) ** 2 / ahead(point);
  return points
    .filter((point) => ahead(point) > 0)
    .sort((a, b) => cost(a) - cost(b))
    .at(0);
}

/** The item `step` places on, round and round. From outside the list, its first or last. */
function cycled<Item>(items: Item[], place: number, step: number): Item | undefined {
  return items.at((place < 0 ? Math.min(0, step) : place + step) % items.length);
}

import { type MouseEvent, type Ref, useImperativeHandle, useMemo, useState } from "react";
import { usePalette } from "../../ui/palette";
import type { Placing } from "../layout/useLayout";
import { isWithin, type Point, type Size } from "../picture/geometry";
import { flowKeys } from "../picture/Legend";
import type { Portrait } from "../picture/portrait";
import { routeAt } from "../picture/routes";
import { Scene } from "../picture/Scene";
import { captionHeight, captionLines, Sheet } from "../picture/Sheet";
import { type Link, type Spot, setStage } from "../picture/stage";
import { describeEdge } from "../wording";
import classes from "./Drawing.module.css";
import { answerKey } from "./keys";
import { Pointed } from "./Pointed";
import { usePicking } from "./usePicking";
import { nodeOf, useViewport } from "./useViewport";

const EDGE_REACH = 8;
const NODE_REACH = 3;
const TOP = captionHeight(1);

export interface Handle {
  zoomBy: (factor: number) => void;
  reset: () => void;
}

interface Props extends Size {
  ref: Ref<Handle>;
  portrait: Portrait;
  placing: Placing;
  /** The width that controls take from the caption's line. */
  reserved: number;
  onStep: ((by: number) => void) | undefined;
  /** Told whether the keyboard is on a node. */
  onKeyboard: (active: boolean) => void;
}

/** The picture on the screen, answering to the mouse and the keyboard. */
export function Surface(props: Props) {
  const { ref, portrait, placing, width, onStep } = props;
  const { graph, layout, aliases, marked, snapshot, facts } = portrait;
  const palette = usePalette();
  const picking = usePicking();
  const { clear, pickEdge, pickNode } = picking;
  const [pointed, setPointed] = useState<string | null>(null);
  const move = (name: string, to: Point) => placing.move(name, stage.locate(to));
  const { svg, view, pointOf, zoomBy, panBy, reset: unzoom } = useViewport(TOP, placing.key, move);
  const legend = flowKeys(portrait.keys(palette), width);
  const height = props.height - TOP - legend.height;
  const area = useMemo(() => ({ width, height }), [width, height]);
  const peakSize = snapshot.peakSize ?? snapshot.nodeSize;
  const stage = useMemo(
    () =>
      setStage({ graph, layout, aliases, marked, peakSize, area, view, pointed, mostLetters: 18 }),
    [graph, layout, aliases, marked, peakSize, area, view, pointed],
  );
  const { spots, links } = stage;
  const [caption = "", ...cutOff] = captionLines(portrait, width - props.reserved);
  const stop = [pointed, marked.node].find((name) => name !== null && graph.nodes.includes(name));

  function reset() {
    unzoom();
    placing.putBack();
  }
  useImperativeHandle(ref, () => ({ zoomBy, reset }));

  /** Small nodes are hit from a little way off. */
  function nodeAt(event: Event) {
    const { x, y } = pointOf(event);
    const reach = ({ name }: Spot) => stage.radius(snapshot.nodeSize(name)) + NODE_REACH;
    return nodeOf(event) ?? spots.find((s) => Math.hypot(s.x - x, s.y - y) < reach(s))?.name;
  }
  const linkAt = (event: Event) =>
    nodeAt(event) === undefined ? routeAt(links, pointOf(event), EDGE_REACH) : undefined;

  function describe({ edge }: Link) {
    const { title, inhibits } = snapshot.edge(edge, palette);
    return title ?? describeEdge(edge, inhibits, facts);
  }

  function onClick({ nativeEvent, shiftKey }: MouseEvent) {
    if (!isWithin(pointOf(nativeEvent), area) && nodeOf(nativeEvent) === undefined) return;
    const [name, link] = [nodeAt(nativeEvent), linkAt(nativeEvent)];
    if (name !== undefined) pickNode(name, shiftKey);
    else if (link) pickEdge(link.edge);
    else if (!shiftKey) clear();
  }

  const keyboard = { ...picking, stage, area, move, panBy, zoomBy, reset, onStep };

  return (
    <Sheet
      ref={svg}
      role="application"
      aria-label="Network"
      tabIndex={-1}
      className={classes.surface}
      area={area}
      caption={[cutOff.length ? `${caption}…` : caption]}
      legend={legend}
      palette={palette}
      onClick={onClick}
      onKeyDown={(event) => answerKey(event, keyboard)}
      onFocus={(event) => {
        const byKeyboard = event.target.matches("[data-node]:focus-visible");
        setPointed((byKeyboard && nodeOf(event)) || null);
        props.onKeyboard(byKeyboard);
      }}
      onBlur={() => props.onKeyboard(false)}
    >
      <Pointed svg={svg} links={links} linkAt={linkAt} describe={describe} palette={palette} />
      <Scene
        portrait={portrait}
        stage={stage}
        palette={palette}
        tabStop={stop ?? graph.nodes[0] ?? ""}
      />
    </Sheet>
  );
}

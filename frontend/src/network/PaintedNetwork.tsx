import { Paper, Stack } from "@mantine/core";
import { type ReactNode, useMemo } from "react";
import type { Edge } from "../api/rows";
import { factsOf, type Run } from "../api/runs";
import { useSelection } from "../run/selection";
import { useNodeAliases } from "../run/variables";
import { recoloured, usePalette } from "../ui/palette";
import { Drawing } from "./drawing/Drawing";
import { useMarked } from "./drawing/usePicking";
import { buildGraph } from "./graph";
import { arranger } from "./layout/arrange";
import { useLayout } from "./layout/useLayout";
import { edgeKeys } from "./picture/Legend";
import { type Portrait, UNMARKED } from "./picture/portrait";
import { FITTED, Still } from "./picture/Still";
import { TimeControl } from "./TimeControl";
import { useClock } from "./useClock";
import { atTime } from "./wording";

/** How an analysis marks a node, in the page's palette. Its size runs from 0 to 1. */
export interface Paint {
  colour: string;
  size: number;
}

interface Props {
  run: Run;
  /** Best first. Like `nodes`, it must keep its identity, or the layout is made anew. */
  edges: Edge[];
  /** Drawn even without an edge. */
  nodes: string[];
  paint: (node: string) => Paint | undefined;
  /** What each colour means, and what size stands for. */
  colours: Record<string, string>;
  sizes: string;
  /** What was asked, such as the seeds. It is written into the figure. */
  caption?: string;
  header?: ReactNode;
  /** The times through which the paint changes, if any, and the place of the one shown. */
  clock?: { times: number[]; index: number };
  /** The figure alone, with no header, controls or selection. It needs no router. */
  still?: boolean;
}

/** A network whose nodes carry the result of a question put to it. */
export function PaintedNetwork(props: Props) {
  return props.still ? <StillPainting {...props} /> : <LivePainting {...props} />;
}

function StillPainting(props: Props) {
  const painting = usePainting(props);
  const { graph } = painting;
  const layout = useMemo(() => arranger(graph)(graph), [graph]);
  const portrait = { ...painting, layout, marked: UNMARKED };
  return <Still portrait={portrait} palette={usePalette()} style={FITTED} />;
}

function LivePainting(props: Props) {
  const [{ case: question }] = useSelection();
  const painting = usePainting(props);
  const placing = useLayout(painting.graph, undefined, undefined, question ?? "");
  const portrait = { ...painting, layout: placing.layout, marked: useMarked() };
  const clock = useClock(props.clock?.times ?? [], props.clock?.index ?? 0);
  const timed = clock.times.length > 0;
  return (
    <Paper flex={1} miw={0} p="sm" component={Stack} gap={6}>
      {props.header}
      <Drawing
        label="Network"
        portrait={portrait}
        placing={placing}
        onStep={timed ? clock.step : undefined}
      />
      {timed && <TimeControl {...clock} unit={painting.facts.time_unit} />}
    </Paper>
  );
}

function usePainting(props: Props): Omit<Portrait, "layout" | "marked"> {
  const { run, edges, nodes, paint, colours, sizes, caption, clock } = props;
  const own = usePalette();
  const facts = factsOf(run);
  const time = clock?.times[clock.index];
  return {
    graph: useMemo(() => buildGraph(edges, 0, nodes), [edges, nodes]),
    facts,
    aliases: useNodeAliases(run),
    caption: [...(caption ? [caption] : []), ...(time === undefined ? [] : [atTime(time, facts)])],
    snapshot: {
      edge: ({ sign, confidence }, { muted }) => ({
        inhibits: sign < 0,
        size: confidence / 6,
        colour: muted,
      }),
      nodeSize: (name) => paint(name)?.size ?? 0,
      peakSize: time === undefined ? undefined : fullSize,
      nodeColour(name, palette) {
        const colour = paint(name)?.colour;
        return colour && recoloured(colour, own, palette);
      },
    },
    keys: (palette) => [
      ...Object.entries(colours).map(([text, colour]) => ({
        text,
        node: recoloured(colour, own, palette),
      })),
      ...edgeKeys(edges, facts, palette, palette.muted),
      { text: sizes },
    ],
  };
}

/** Any node may grow as time moves. */
function fullSize(): number {
  return 1;
}

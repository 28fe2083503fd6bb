import { Paper, Stack } from "@mantine/core";
import { useMemo } from "react";
import type { UploadedNetwork } from "../api/uploads";
import { Drawing } from "../network/drawing/Drawing";
import { useMarked } from "../network/drawing/usePicking";
import { buildGraph } from "../network/graph";
import { useLayout } from "../network/layout/useLayout";
import { edgeKeys } from "../network/picture/Legend";
import type { Portrait } from "../network/picture/portrait";
import { count } from "../ui/format";

const NO_ALIASES = new Map();

interface Props {
  network: UploadedNetwork;
  directed: boolean;
}

export function UploadedPicture({ network: { drawn, edges: total }, directed }: Props) {
  const { graph, degrees, most } = useMemo(() => shapeOf(drawn), [drawn]);
  const placing = useLayout(graph);
  const facts = { directed };
  const part = `The ${count(drawn.length, "edge")} among its best-linked nodes`;
  const portrait: Portrait = {
    graph,
    layout: placing.layout,
    facts,
    aliases: NO_ALIASES,
    marked: useMarked(),
    caption: drawn.length < total ? [part] : [],
    snapshot: {
      edge: ({ source, target, sign }, { muted }) => ({
        inhibits: sign < 0,
        size: 0.15,
        colour: muted,
        title: `${source} ${directed ? "to" : "and"} ${target}`,
      }),
      nodeSize: (name) => Math.sqrt((degrees.get(name) ?? 0) / most),
    },
    keys: (palette) => [
      ...edgeKeys(graph.edges, facts, palette, palette.muted),
      { text: "Node size: its edges in this picture" },
    ],
  };
  return (
    <Paper flex={1} miw={0} p="sm" component={Stack}>
      <Drawing label="Network" portrait={portrait} placing={placing} />
    </Paper>
  );
}

function shapeOf(drawn: UploadedNetwork["drawn"]) {
  const edges = drawn.map((edge) => ({ ...edge, confidence: 1 }));
  const degrees = new Map<string, number>();
  for (const name of edges.flatMap(({ source, target }) => [source, target])) {
    degrees.set(name, (degrees.get(name) ?? 0) + 1);
  }
  return { graph: buildGraph(edges, 0, []), degrees, most: Math.max(...degrees.values()) };
}

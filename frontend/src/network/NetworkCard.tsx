import { Group, Paper, SegmentedControl, Stack } from "@mantine/core";
import type { ComponentProps, ReactNode } from "react";
import { factsOf, type Run } from "../api/runs";
import { useSetting } from "../run/selection";
import { useNodeAliases } from "../run/variables";
import { count, shortened } from "../ui/format";
import { Hint } from "../ui/Section";
import { CutSlider } from "./CutSlider";
import { Drawing } from "./drawing/Drawing";
import { useMarked } from "./drawing/usePicking";
import { MOST_EDGES } from "./graph";
import { useLayout } from "./layout/useLayout";
import { fromCut, networkKeys } from "./looks";
import type { Portrait } from "./picture/portrait";
import type { CutGraph } from "./useGraph";
import { edgeCaveat } from "./wording";

const REACHES = [
  { value: "0", label: "All" },
  { value: "1", label: "Neighbours" },
  { value: "2", label: "2 steps" },
];

interface Props
  extends Pick<Portrait, "snapshot" | "courses">,
    Pick<ComponentProps<typeof Drawing>, "onStep" | "settings"> {
  run: Run;
  network: CutGraph;
  /** What edge width and node size stand for. */
  sizes: string;
  /** The parts of the caption that name the time and the series. */
  time?: string;
  series?: string[];
  controls?: ReactNode;
  /** Is given the picture without the time in its caption. */
  footer?: (timeless: Portrait) => ReactNode;
}

/** The drawing, with its confidence slider, its focus and what may be read into it. */
export function NetworkCard(props: Props) {
  const { run, network, snapshot, courses, sizes, time, series = [] } = props;
  const { graph, first, whole, cut, centres, steps } = network;
  const facts = factsOf(run);
  const marked = useMarked();
  const [, setFocus] = useSetting("focus");
  const placing = useLayout(graph, first, whole, [steps, ...centres].join("\0"));
  const timeless: Portrait = {
    graph,
    layout: placing.layout,
    facts,
    aliases: useNodeAliases(run),
    snapshot,
    courses,
    marked,
    caption: series,
    unseen: [...fromCut(cut, facts), ...(steps ? [`Within ${count(steps, "step")}`] : [])],
    // For all cuts, as a legend that grew would push the nodes aside.
    keys: networkKeys(whole.edges, facts, sizes),
  };
  const focus = marked.node !== null && (
    <SegmentedControl
      size="xs"
      p={2}
      aria-label="Show around the selection"
      data={REACHES}
      value={String(steps)}
      onChange={(value) => setFocus(value === "0" ? null : value)}
    />
  );
  return (
    <Paper flex={1} miw={0} p="sm" component={Stack} gap={6}>
      <Group gap="sm" style={{ rowGap: 4 }}>
        {props.controls}
        <CutSlider run={run} network={network} />
      </Group>
      <Drawing
        label="Network"
        portrait={time ? { ...timeless, caption: [time, ...timeless.caption] } : timeless}
        placing={placing}
        onStep={props.onStep}
        settings={props.settings}
        corner={focus}
        notice={absence(marked.node, network)}
      />
      {props.footer?.(timeless)}
      <Hint>
        {graph.edges.length === MOST_EDGES && "Further edges are in the table. "}
        {edgeCaveat(facts)}
      </Hint>
    </Paper>
  );
}

/** Why there is little or nothing to see, if so. */
function absence(node: string | null, { graph, whole, steps }: CutGraph): string | undefined {
  if (node !== null && !graph.nodes.includes(node)) {
    return `${shortened(node, 30)} is not in this picture. “Neighbours” shows any edges that it has.`;
  }
  if (graph.edges.length) return undefined;
  if (whole.edges.length) return "No edge is that sure. Move the slider left to see weaker ones.";
  return steps ? "No edge was found for the selection." : "No edge was found.";
}

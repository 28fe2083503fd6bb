import { Alert } from "@mantine/core";
import { IconClick } from "@tabler/icons-react";
import type { Edge } from "../api/rows";
import type { Run } from "../api/runs";
import { Findings } from "../run/Findings";
import { useSelection } from "../run/selection";
import { NodePanel } from "./NodePanel";
import { Overview } from "./Overview";

interface Props {
  run: Run;
  series: string;
  time: number;
  /** The edges in the picture, and their least confidence. */
  edges: Edge[];
  cut: number;
}

/** What stands beside a network that changes over time. */
export function Details({ run, series, time, edges, cut }: Props) {
  const [{ node }] = useSelection();
  return node ? (
    <>
      <NodePanel run={run} name={node} series={series} time={time} cut={cut} />
      <Findings run={run} />
    </>
  ) : (
    <>
      <Alert icon={<IconClick />} role="note" flex="none" py="xs">
        Click a node to see what drives it, and when.
      </Alert>
      <Overview run={run} edges={edges} />
    </>
  );
}

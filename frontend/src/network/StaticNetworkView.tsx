import { useMemo } from "react";
import type { Run } from "../api/runs";
import { StaticDetails } from "../details/StaticDetails";
import { Workspace } from "../run/Workspace";
import { byConfidence, STATIC_SIZES } from "./looks";
import { NetworkCard } from "./NetworkCard";
import { useGraph } from "./useGraph";

/** Edges that come without a model, and so without time. */
export function StaticNetworkView({ run }: { run: Run }) {
  const network = useGraph(run);
  const shown = network.graph.edges;
  const snapshot = useMemo(() => byConfidence(shown), [shown]);
  return (
    <Workspace side={<StaticDetails run={run} edges={shown} />}>
      <NetworkCard run={run} network={network} snapshot={snapshot} sizes={STATIC_SIZES} />
    </Workspace>
  );
}

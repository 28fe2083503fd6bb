import { useMemo } from "react";
import type { Edge } from "../api/rows";
import type { Run } from "../api/runs";
import { StaticDetails } from "../details/StaticDetails";
import { Workspace } from "../run/Workspace";
import { NetworkCard } from "./NetworkCard";
import type { Snapshot } from "./scene";
import { useGraph } from "./useGraph";

/** Edges that come without a model, and so without time. */
export function StaticNetworkView({ run }: { run: Run }) {
  const network = useGraph(run);
  const shown = network.graph.edges;
  const snapshot = useMemo(() => byConfidence(shown), [shown]);
  return (
    <Workspace side={<StaticDetails run={run} edges={shown} />}>
      <NetworkCard
        run={run}
        network={network}
        snapshot={snapshot}
        sizes="Width: confidence. Node size: number of targets."
      />
    </Workspace>
  );
}

function byConfidence(shown: Edge[]): Snapshot {
  const leaving = Map.groupBy(shown, (edge) => edge.source);
  const most = Math.max(1, ...[...leaving.values()].map((edges) => edges.length));
  return {
    edge: ({ sign, confidence }) => ({ inhibits: sign < 0, size: confidence / 2 }),
    nodeSize: (name) => Math.sqrt((leaving.get(name)?.length ?? 0) / most),
  };
}

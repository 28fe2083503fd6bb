import { Text } from "@mantine/core";
import { useMemo } from "react";
import type { Edge } from "../api/rows";
import type { Run } from "../api/runs";
import { SpreadFromNode } from "../diffusion/SpreadFromNode";
import { Findings } from "../run/Findings";
import { LookCloser } from "../run/LookCloser";
import { useSelection } from "../run/selection";
import { useNodeAliases, useReason } from "../run/variables";
import { Workspace } from "../run/Workspace";
import { withAlias } from "../ui/aliases";
import { Section } from "../ui/Section";
import { EdgeTable } from "./EdgeTable";
import { NetworkCard } from "./NetworkCard";
import { Overview } from "./Overview";
import type { Snapshot } from "./scene";
import { useGraph } from "./useGraph";

/** Edges that come without a model, and so without time. */
export function StaticNetworkView({ run }: { run: Run }) {
  const [{ node }] = useSelection();
  const network = useGraph(run);
  const shown = network.graph.edges;
  const snapshot = useMemo(() => byConfidence(shown), [shown]);
  const listed = shown.filter(({ source, target }) => source === node || target === node);
  const side = node ? (
    <>
      <EdgesOf run={run} node={node} edges={listed} />
      <Findings run={run} />
    </>
  ) : (
    <Overview run={run} edges={shown} />
  );
  return (
    <Workspace side={side}>
      <NetworkCard
        run={run}
        network={network}
        snapshot={snapshot}
        sizes="Width: confidence. Node size: number of targets."
      />
    </Workspace>
  );
}

function EdgesOf({ run, node, edges }: { run: Run; node: string; edges: Edge[] }) {
  const title = withAlias(node, useNodeAliases(run));
  const reason = useReason(run, node);
  if (reason) {
    return (
      <Section title={title}>
        <Text size="sm">Set aside: {reason}.</Text>
      </Section>
    );
  }
  return (
    <Section title={`Edges of ${title}`}>
      <EdgeTable run={run} edges={edges} />
      <SpreadFromNode run={run} node={node} />
      <LookCloser run={run} focus={{ around: node }} />
    </Section>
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

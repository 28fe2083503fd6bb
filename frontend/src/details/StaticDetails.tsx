import { Text } from "@mantine/core";
import type { Edge } from "../api/rows";
import type { Run } from "../api/runs";
import { Warnings } from "../run/Findings";
import { nodesOf, useSelection } from "../run/selection";
import { useNodeAliases, useReason } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { Section } from "../ui/Section";
import { Close } from "./Close";
import { EdgePanel } from "./EdgePanel";
import { EdgeTable } from "./EdgeTable";
import { GroupPanel } from "./GroupPanel";
import { NodeSteps } from "./NextSteps";
import { Overview } from "./Overview";
import { StaticEvidence } from "./StaticEvidence";

/** What stands beside a network without time. */
export function StaticDetails({ run, edges }: { run: Run; edges: Edge[] }) {
  const [selection] = useSelection();
  const { node, source } = selection;
  const nodes = nodesOf(selection);
  if (!node) return <Overview run={run} edges={edges} />;
  return (
    <>
      {source ? (
        <EdgePanel run={run} source={source} target={node}>
          {(edge) => <StaticEvidence run={run} edge={edge} />}
        </EdgePanel>
      ) : nodes.length > 1 ? (
        <GroupPanel run={run} nodes={nodes} edges={edges} />
      ) : (
        <EdgesOf run={run} node={node} edges={edges} />
      )}
      <Warnings run={run} />
    </>
  );
}

function EdgesOf({ run, node, edges }: { run: Run; node: string; edges: Edge[] }) {
  const title = withAlias(node, useNodeAliases(run));
  const reason = useReason(run, node);
  if (reason) {
    return (
      <Section title={title} aside={<Close />}>
        <Text size="sm">Set aside: {reason}.</Text>
      </Section>
    );
  }
  const own = edges.filter(({ source, target }) => source === node || target === node);
  return (
    <>
      <Section title={`Edges of ${title}`} aside={<Close />}>
        <EdgeTable run={run} edges={own} />
      </Section>
      <NodeSteps run={run} nodes={[node]} />
    </>
  );
}

import { Text } from "@mantine/core";
import type { Edge } from "../api/rows";
import type { Run } from "../api/runs";
import { SpreadFromNode } from "../diffusion/SpreadFromNode";
import { Findings } from "../run/Findings";
import { LookCloser } from "../run/LookCloser";
import { useSelection } from "../run/selection";
import { useNodeAliases, useReason } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { Section } from "../ui/Section";
import { EdgeTable } from "./EdgeTable";
import { Overview } from "./Overview";

/** What stands beside a network without time. */
export function StaticDetails({ run, edges: shown }: { run: Run; edges: Edge[] }) {
  const [{ node }] = useSelection();
  const listed = shown.filter(({ source, target }) => source === node || target === node);
  return node ? (
    <>
      <EdgesOf run={run} node={node} edges={listed} />
      <Findings run={run} />
    </>
  ) : (
    <Overview run={run} edges={shown} />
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

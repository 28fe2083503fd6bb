import { Anchor, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Edge } from "../api/rows";
import { factsOf, type Run, thresholdOf } from "../api/runs";
import { useRows } from "../api/tables";
import { confidenceName, rewiringTime, verb } from "../network/wording";
import { NodeLink } from "../run/NodeLink";
import { useSelection } from "../run/selection";
import { rounded, shortened } from "../ui/format";
import { Hint, Section } from "../ui/Section";
import { Close } from "./Close";

interface Props {
  run: Run;
  source: string;
  target: string;
  /** The curves that there are of it. */
  children: (edge: Edge) => ReactNode;
}

function useEdge(run: Run, source: string, target: string): Edge | undefined {
  const where = [
    ["source", "eq", source],
    ["target", "eq", target],
  ] as const;
  return useRows(run.id, "edges", { where }).rows[0];
}

/** The evidence for one edge. */
export function EdgePanel({ run, source, target, children }: Props) {
  const [, select] = useSelection();
  const edge = useEdge(run, source, target);
  const reverse = useEdge(run, target, source);
  const link = edge?.sign ? verb(edge.sign < 0) : "to";
  const ends = (
    <>
      From <NodeLink run={run} node={source} /> to <NodeLink run={run} node={target} />.{" "}
      {reverse && (
        <Anchor component="button" inherit onClick={() => select({ source: target, node: source })}>
          The other way: {reverse.confidence.toFixed(2)}
        </Anchor>
      )}
    </>
  );
  return (
    <Section
      title={`${shortened(source, 30)} ${link} ${shortened(target, 30)}`}
      hint={ends}
      aside={<Close />}
    >
      {edge ? (
        <>
          <Numbers run={run} edge={edge} />
          {children(edge)}
        </>
      ) : (
        <Text size="sm">This run gives that edge no support.</Text>
      )}
    </Section>
  );
}

function Numbers({ run, edge }: { run: Run; edge: Edge }) {
  const facts = factsOf(run);
  const { confidence, sampling_error: error, strength, rewiring } = edge;
  const when = rewiringTime(edge, facts);
  return (
    <>
      <Group gap="md" align="flex-start">
        <Fact name={confidenceName(facts) + (error === undefined ? "" : " ± sampling error")}>
          {confidence.toFixed(2)}
          {error !== undefined && ` ± ${error.toFixed(2)}`}
        </Fact>
        {strength !== undefined && <Fact name="Strength">{rounded(strength, 2)}</Fact>}
        {typeof rewiring === "number" && (
          <Fact name="Rewires">
            {when ?? "unlikely"} ({rewiring.toFixed(2)})
          </Fact>
        )}
      </Group>
      {confidence < thresholdOf(run) && (
        <Hint>Weakly supported: treat it as a lead, not a finding.</Hint>
      )}
    </>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div>
      <Hint>{name}</Hint>
      <Text size="sm" fw={600}>
        {children}
      </Text>
    </div>
  );
}

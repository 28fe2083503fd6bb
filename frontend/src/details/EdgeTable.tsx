import { Anchor, Table, Text } from "@mantine/core";
import { useState } from "react";
import type { Edge } from "../api/rows";
import { factsOf, type Run, thresholdOf } from "../api/runs";
import { confidenceName, rewiringTime, verb } from "../network/wording";
import { NodeLink } from "../run/NodeLink";
import { useSelection } from "../run/selection";
import { useOrigin } from "../run/useOrigin";
import { Pager } from "../ui/Pager";
import { usePalette } from "../ui/palette";
import { Hint } from "../ui/Section";

const PAGE = 8;

/** Edges as sentences, whose nodes select themselves and whose verb selects the edge. Those under the threshold are grey. */
export function EdgeTable({ run, edges }: { run: Run; edges: Edge[] }) {
  const meanings = useOrigin(run).analysis?.tables.find(({ name }) => name === "edges")?.columns;
  const [wanted, setOffset] = useState(0);
  const offset = wanted < edges.length ? wanted : 0;
  if (!edges.length) return <Hint>The data suggest none.</Hint>;
  return (
    <>
      <Table fz="xs" verticalSpacing={3} horizontalSpacing={6} tabularNums>
        <Table.Thead style={{ whiteSpace: "nowrap" }}>
          <Table.Tr>
            <Table.Th w="100%">Edge</Table.Th>
            <Table.Th ta="right" title={meanings?.confidence}>
              {confidenceName(factsOf(run))}
            </Table.Th>
            <Table.Th ta="right" title={meanings?.strength}>
              Strength
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {edges.slice(offset, offset + PAGE).map((edge) => (
            <Row key={JSON.stringify([edge.source, edge.target])} run={run} edge={edge} />
          ))}
        </Table.Tbody>
      </Table>
      <Pager total={edges.length} size={PAGE} offset={offset} onChange={setOffset} />
    </>
  );
}

function Row({ run, edge }: { run: Run; edge: Edge }) {
  const palette = usePalette();
  const [, select] = useSelection();
  const { source, target, sign, confidence, strength = 0, sampling_error: error } = edge;
  const colour = sign < 0 ? palette.inhibition : palette.activation;
  const weak = confidence < thresholdOf(run);
  const when = rewiringTime(edge, factsOf(run));
  return (
    <Table.Tr c={weak ? "dimmed" : undefined}>
      <Table.Td>
        <End run={run} node={source} />{" "}
        <Anchor
          component="button"
          inherit
          c="inherit"
          // The hues are too light for small text, so they only underline it.
          style={{ textDecorationColor: colour, textDecorationThickness: 2 }}
          underline="always"
          title="See the evidence"
          onClick={() => select({ node: target, source, variable: null })}
        >
          {verb(sign < 0)}
        </Anchor>{" "}
        <End run={run} node={target} />
        {when && (
          <Hint>
            ◆ Changes {when} (probability {edge.rewiring?.toFixed(2)})
          </Hint>
        )}
      </Table.Td>
      <Table.Td ta="right" style={{ whiteSpace: "nowrap" }}>
        {confidence.toFixed(2)}
        {error !== undefined && (
          <Text span inherit c="dimmed" title="Sampling error">
            {` ± ${error.toFixed(2)}`}
          </Text>
        )}
      </Table.Td>
      <Table.Td ta="right">{strength.toFixed(strength < 1 ? 2 : 1)}</Table.Td>
    </Table.Tr>
  );
}

function End({ run, node }: { run: Run; node: string }) {
  const [selection] = useSelection();
  return node === selection.node ? node : <NodeLink run={run} node={node} />;
}

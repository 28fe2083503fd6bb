import { Anchor, Table } from "@mantine/core";
import { useState } from "react";
import type { Edge } from "../api/rows";
import { useSelection } from "../run/selection";
import { Pager } from "../ui/Pager";
import { usePalette } from "../ui/palette";
import { Hint } from "../ui/Section";

const PAGE = 10;

/** Edges as sentences, whose nodes can be clicked. */
export function EdgeTable({ edges }: { edges: Edge[] }) {
  const palette = usePalette();
  const [wanted, setOffset] = useState(0);
  const offset = wanted < edges.length ? wanted : 0;
  if (!edges.length) return <Hint>There are no edges to list.</Hint>;
  return (
    <>
      <Table fz="xs" verticalSpacing={3}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Source</Table.Th>
            <Table.Th>Overall</Table.Th>
            <Table.Th>Target</Table.Th>
            <Table.Th ta="right">Confidence</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {edges.slice(offset, offset + PAGE).map(({ source, target, sign, confidence }) => (
            <Table.Tr key={`${source}\t${target}`}>
              <NodeCell node={source} />
              <Table.Td c={sign < 0 ? palette.inhibition : palette.activation}>
                {sign < 0 ? "inhibits" : "activates"}
              </Table.Td>
              <NodeCell node={target} />
              <Table.Td ta="right">{confidence.toFixed(2)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Pager total={edges.length} size={PAGE} offset={offset} onChange={setOffset} />
    </>
  );
}

function NodeCell({ node }: { node: string }) {
  const [selection, select] = useSelection();
  return (
    <Table.Td>
      {node === selection.node ? (
        node
      ) : (
        <Anchor
          component="button"
          fz="xs"
          ta="left"
          onClick={() => select({ node, variable: null })}
        >
          {node}
        </Anchor>
      )}
    </Table.Td>
  );
}

import { Progress, Table, Text } from "@mantine/core";
import { useState } from "react";
import { rounded } from "../ui/format";
import { Pager } from "../ui/Pager";
import type { Term } from "./rows";
import { readable } from "./terms";

const PAGE = 5;

/** The sets that one group is enriched in. Each opens to its members. */
export function TermTable({ terms }: { terms: Term[] }) {
  const [offset, setOffset] = useState(0);
  const most = Math.max(...terms.map((term) => term.fold));
  return (
    <>
      <Table fz="xs" verticalSpacing={3} horizontalSpacing={6} tabularNums>
        <Table.Thead style={{ whiteSpace: "nowrap" }}>
          <Table.Tr>
            <Table.Th w="100%">Gene set</Table.Th>
            <Table.Th ta="right">Members</Table.Th>
            <Table.Th ta="right" title="Times what chance would give">
              Fold
            </Table.Th>
            <Table.Th ta="right">q-value</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody style={{ verticalAlign: "top" }}>
          {terms.slice(offset, offset + PAGE).map((term) => (
            <Table.Tr key={term.set} style={{ whiteSpace: "nowrap" }}>
              <Table.Td style={{ whiteSpace: "normal", overflowWrap: "anywhere" }}>
                <details>
                  <summary style={{ cursor: "pointer" }}>{readable(term.set)}</summary>
                  <Text inherit c="dimmed">
                    {term.members}
                  </Text>
                </details>
              </Table.Td>
              <Table.Td ta="right">
                {term.overlap} of {term.module_size}
              </Table.Td>
              <Table.Td ta="right" miw={56}>
                {term.fold.toFixed(1)}
                <Progress size="xs" value={(100 * term.fold) / most} aria-hidden />
              </Table.Td>
              <Table.Td ta="right">{rounded(term.q_value, 2)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Pager total={terms.length} size={PAGE} offset={offset} onChange={setOffset} />
    </>
  );
}

import { Table } from "@mantine/core";
import type { ReactNode } from "react";
import type { Run } from "../api/runs";
import { NodeLink } from "./NodeLink";
import { nodesOf, useSelection } from "./selection";

/** The background of a selected row. */
export const MARKED = "color-mix(in srgb, var(--mantine-primary-color-6) 12%, transparent)";

interface Props {
  run: Run;
  /** Each heading with its explanation. */
  columns: Record<string, string>;
  rows: { node: string; cells: ReactNode[]; dimmed?: boolean }[];
}

export function NodeTable({ run, columns, rows }: Props) {
  const [selection] = useSelection();
  const headings = Object.keys(columns);
  return (
    <Table fz="xs" verticalSpacing={3} horizontalSpacing={6} tabularNums>
      <Table.Thead style={{ whiteSpace: "nowrap" }}>
        <Table.Tr>
          <Table.Th w="100%">Name</Table.Th>
          {headings.map((heading) => (
            <Table.Th key={heading} ta="right" title={columns[heading]}>
              {heading}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map(({ node, cells, dimmed }) => (
          <Table.Tr
            key={node}
            bg={nodesOf(selection).includes(node) ? MARKED : undefined}
            c={dimmed ? "dimmed" : undefined}
          >
            <Table.Td>
              <NodeLink run={run} node={node} />
            </Table.Td>
            {headings.map((heading, at) => (
              <Table.Td key={heading} ta="right" style={{ whiteSpace: "nowrap" }}>
                {cells[at]}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

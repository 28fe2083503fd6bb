import { Anchor, CloseButton, Select, Table } from "@mantine/core";
import { type ReactNode, useMemo } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { useSelection } from "../run/selection";
import { useNodeAliases } from "../run/variables";
import { Alias } from "../ui/Alias";
import { withAlias } from "../ui/aliases";
import { shortened } from "../ui/format";
import { Section } from "../ui/Section";
import { SpreadFromNode } from "./SpreadFromNode";

export const PAGE = 8;
const MOST_OFFERED = 200;

/** The edges among the nodes of one picture. */
export function useEdgesAmong(run: Run, nodes: string[]) {
  const routes = useRows(run.id, "routes").rows;
  return useMemo(() => {
    const drawn = new Set(nodes);
    return routes.filter(({ source, target }) => drawn.has(source) && drawn.has(target));
  }, [routes, nodes]);
}

interface CaseProps {
  label: string;
  cases: { value: string; label: string }[];
  chosen: string;
}

/** Chooses among a run's seed sets or origins, if there are several. */
export function CasePicker({ label, cases, chosen }: CaseProps) {
  const [, select] = useSelection();
  if (cases.length < 2) return null;
  return (
    <Select
      size="xs"
      maw={420}
      aria-label={label}
      searchable
      allowDeselect={false}
      limit={MOST_OFFERED}
      data={cases}
      value={chosen}
      onChange={(name) => select({ case: name })}
    />
  );
}

interface TableProps {
  run: Run;
  /** Each heading with its explanation. */
  columns: Record<string, string>;
  rows: { node: string; cells: ReactNode[] }[];
}

export function NodeTable({ run, columns, rows }: TableProps) {
  const [, select] = useSelection();
  const aliases = useNodeAliases(run);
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
        {rows.map(({ node, cells }) => (
          <Table.Tr key={node}>
            <Table.Td>
              <Anchor
                component="button"
                inherit
                c="inherit"
                fw={600}
                ta="left"
                onClick={() => select({ node, variable: null })}
              >
                {shortened(node, 24)}
                <Alias>{aliases.get(node)}</Alias>
              </Anchor>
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

/** What is known of the selected node, and the questions that can start from it. */
export function NodeSection(props: { run: Run; node: string; children: ReactNode }) {
  const { run, node, children } = props;
  const [, select] = useSelection();
  return (
    <Section
      title={withAlias(node, useNodeAliases(run))}
      aside={<CloseButton aria-label="Close" onClick={() => select({ node: null })} />}
    >
      {children}
      <SpreadFromNode run={run} node={node} />
    </Section>
  );
}

import { Anchor, Flex, Table } from "@mantine/core";
import { useState } from "react";
import { hasTable, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Findings } from "../run/Findings";
import { useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { rounded, shortened } from "../ui/format";
import { Pager } from "../ui/Pager";
import { Section } from "../ui/Section";
import { Differences } from "./MechanismFigures";
import type { Match } from "./rows";
import { MatchedShape } from "./Shape";

const PAGE = 8;

export function Comparison({ run }: { run: Run }) {
  const matches = useRows(run.id, "alignment").rows;
  const side = (
    <>
      <Findings run={run} />
      <Matches matches={matches} />
      {hasTable(run, "differences") && <Differences run={run} />}
    </>
  );
  return (
    <Workspace side={side}>
      <Flex flex={1}>
        <MatchedShape run={run} />
      </Flex>
    </Workspace>
  );
}

function Matches({ matches }: { matches: Match[] }) {
  const [{ node: chosen }, select] = useSelection();
  const place = matches.findIndex(({ node }) => node !== null && node === chosen);
  const [offset, setOffset] = useState(PAGE * Math.floor(Math.max(place, 0) / PAGE));
  return (
    <Section title="Matched nodes" hint="The most alike first.">
      <Table fz="xs" verticalSpacing={3} horizontalSpacing={6} tabularNums>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>This network</Table.Th>
            <Table.Th>The other</Table.Th>
            <Table.Th ta="right">Cost</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {matches.slice(offset, offset + PAGE).map(({ node, other, cost }) => (
            <Table.Tr key={JSON.stringify([node, other])} fw={node && node === chosen ? 700 : 400}>
              <Table.Td>
                {node !== null && (
                  <Anchor component="button" inherit onClick={() => select({ node })}>
                    {shortened(node, 24)}
                  </Anchor>
                )}
              </Table.Td>
              <Table.Td>{shortened(other ?? "", 24)}</Table.Td>
              <Table.Td ta="right" style={{ whiteSpace: "nowrap" }}>
                {cost === null ? "left over" : rounded(cost, 2)}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Pager total={matches.length} size={PAGE} offset={offset} onChange={setOffset} />
    </Section>
  );
}

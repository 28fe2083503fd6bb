import { Anchor, Table } from "@mantine/core";
import { useState } from "react";
import { factsOf, type Run } from "../api/runs";
import { useSelection } from "../run/selection";
import { useNodeAliases } from "../run/variables";
import { Alias } from "../ui/Alias";
import { rounded, shortened, timeLabel } from "../ui/format";
import { Pager } from "../ui/Pager";
import { usePalette } from "../ui/palette";
import { Hint } from "../ui/Section";
import { colourOf } from "./figures";
import type { Response } from "./rows";

const PAGE = 8;

/** Who responds, how much and when. Those that probably do not are grey. */
export function ResponseTable({ run, responses }: { run: Run; responses: Response[] }) {
  const [offset, setOffset] = useState(0);
  if (!responses.length) return <Hint>Nothing else moves.</Hint>;
  return (
    <>
      <Table fz="xs" verticalSpacing={3} horizontalSpacing={6} tabularNums>
        <Table.Thead style={{ whiteSpace: "nowrap" }}>
          <Table.Tr>
            <Table.Th w="100%">Name</Table.Th>
            <Table.Th ta="right">Change</Table.Th>
            <Table.Th ta="right" title="When it has made half of its largest change">
              Half-way
            </Table.Th>
            <Table.Th ta="right" title="That it has moved this way noticeably">
              Probability
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {responses.slice(offset, offset + PAGE).map((response) => (
            <Row key={response.variable} run={run} response={response} />
          ))}
        </Table.Tbody>
      </Table>
      <Pager total={responses.length} size={PAGE} offset={offset} onChange={setOffset} />
    </>
  );
}

function Row({ run, response }: { run: Run; response: Response }) {
  const { variable, change, low, high, half_time: half, probability } = response;
  const [, select] = useSelection();
  const colour = colourOf(change, usePalette());
  const alias = useNodeAliases(run).get(variable);
  const weak = probability < 0.5;
  return (
    <Table.Tr c={weak ? "dimmed" : undefined} style={{ whiteSpace: "nowrap" }}>
      <Table.Td style={{ whiteSpace: "normal" }}>
        <Anchor
          component="button"
          inherit
          c="inherit"
          fw={600}
          ta="left"
          onClick={() => select({ node: variable })}
        >
          {shortened(variable, 24)}
          <Alias>{alias}</Alias>
        </Anchor>
      </Table.Td>
      <Table.Td
        ta="right"
        c={weak ? undefined : colour}
        title={`90% band: ${rounded(low, 2)} to ${rounded(high, 2)}`}
      >
        {change < 0 ? "▼" : "▲"} {rounded(Math.abs(change), 2)}
      </Table.Td>
      <Table.Td ta="right">
        {half !== null && timeLabel(+half.toPrecision(2), factsOf(run).time_unit)}
      </Table.Td>
      <Table.Td ta="right">{probability.toFixed(2)}</Table.Td>
    </Table.Tr>
  );
}

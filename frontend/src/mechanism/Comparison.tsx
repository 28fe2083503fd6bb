import { Anchor, alpha, Flex, Table } from "@mantine/core";
import { useCallback, useState } from "react";
import { hasTable, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Plot } from "../figures/Plot";
import { Findings } from "../run/Findings";
import { useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { rounded, shortened } from "../ui/format";
import { Pager } from "../ui/Pager";
import { type Palette, usePalette } from "../ui/palette";
import { Section } from "../ui/Section";
import { differencesFigure } from "./figures";
import type { Match } from "./rows";
import { Shape } from "./Shape";

const PAGE = 8;

/** The first network, painted by how well each node is matched in the other. */
export function Comparison({ run }: { run: Run }) {
  const palette = usePalette();
  const matches = useRows(run.id, "alignment").rows;
  const costs = new Map(matches.map(({ node, cost }) => [node, cost]));
  const worst = Math.max(1e-6, ...matches.map(({ cost }) => cost ?? 0));

  function colourOf(node: string) {
    const cost = costs.get(node) ?? null;
    return cost === null ? palette.activation : alpha(palette.accent, 1 - (0.85 * cost) / worst);
  }

  const side = (
    <>
      <Findings run={run} />
      <Matches matches={matches} />
      {hasTable(run, "differences") && <Differences run={run} />}
    </>
  );
  const colours = {
    "Best matched": palette.accent,
    "Worst matched": alpha(palette.accent, 0.15),
    "Left over": palette.activation,
  };
  return (
    <Workspace side={side}>
      <Flex flex={1}>
        <Shape run={run} colourOf={colourOf} colours={colours} />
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
              <Table.Td ta="right">{cost === null ? "left over" : rounded(cost, 2)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Pager total={matches.length} size={PAGE} offset={offset} onChange={setOffset} />
    </Section>
  );
}

function Differences({ run }: { run: Run }) {
  const { rows } = useRows(run.id, "differences");
  const draw = useCallback((palette: Palette) => differencesFigure(rows, palette), [rows]);
  return (
    <Section
      title="Where they differ"
      hint="Properties marked eq_ are of a five-step random walk on the network."
    >
      <Plot draw={draw} label="Difference by property" height={60 + 16 * rows.length} />
    </Section>
  );
}

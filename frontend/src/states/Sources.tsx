import { Anchor, Table } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import type { Edge } from "../api/rows";
import { factsOf, type Run, thresholdOf } from "../api/runs";
import { sliceQuery } from "../api/tables";
import { useSelection } from "../run/selection";
import { useAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { rounded, timeLabel } from "../ui/format";
import { Hint, Section } from "../ui/Section";
import { stateFactsOf } from "./rows";

/** A variable's row of the system matrix. */
export function Sources({ run, name }: { run: Run; name: string }) {
  const [, select] = useSelection();
  const aliases = useAliases(run);
  const { rows } = useSuspenseQuery(
    sliceQuery<Edge & { coefficient: number }>(run.id, "edges", {
      where: [["target", "eq", name]],
    }),
  ).data;
  const step = timeLabel(stateFactsOf(run).step ?? 1, factsOf(run).time_unit);
  const title = `What predicts ${name}`;
  if (!rows.length) {
    return (
      <Section title={title}>
        <Hint>No variable does, nor its own past.</Hint>
      </Section>
    );
  }
  return (
    <Section title={title} hint={`Its rise after a step of ${step}, for each unit of the source.`}>
      <Table
        fz="xs"
        verticalSpacing={3}
        horizontalSpacing={6}
        tabularNums
        style={{ whiteSpace: "nowrap" }}
      >
        <Table.Thead>
          <Table.Tr>
            <Table.Th w="100%">Source</Table.Th>
            <Table.Th ta="right">Coefficient</Table.Th>
            <Table.Th ta="right">Probability</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map(({ source, coefficient, confidence }) => (
            <Table.Tr key={source} c={confidence < thresholdOf(run) ? "dimmed" : undefined}>
              <Table.Td style={{ whiteSpace: "normal" }}>
                {source === name ? (
                  "Its own past"
                ) : (
                  <Anchor
                    component="button"
                    inherit
                    ta="left"
                    onClick={() => select({ node: source, variable: null })}
                  >
                    {withAlias(source, aliases)}
                  </Anchor>
                )}
              </Table.Td>
              <Table.Td ta="right">{rounded(coefficient)}</Table.Td>
              <Table.Td ta="right">{confidence.toFixed(2)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  );
}

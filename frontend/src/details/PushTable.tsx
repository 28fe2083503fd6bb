import { Anchor, Table } from "@mantine/core";
import type { Push } from "../api/rows";
import { factsOf, type Run, thresholdOf } from "../api/runs";
import { useRows } from "../api/tables";
import { useSelection } from "../run/selection";
import { rounded, timeLabel } from "../ui/format";
import { Hint, Section } from "../ui/Section";
import { mergePushes, pushKey } from "./pushes";

const FEWEST_LISTED = 3;

/** What acts on a node from outside the network, if anything seems to. */
export function PushTable({ run, name }: { run: Run; name: string }) {
  const { rows } = useRows(run.id, "pushes", { where: [["target", "eq", name]] });
  const likely = (push: Push) => push.probability >= thresholdOf(run);
  const pushes = mergePushes(rows).filter((push, rank) => rank < FEWEST_LISTED || likely(push));
  if (!pushes.length) return null;
  return (
    <Section title="Pushes from outside">
      <Table fz="xs" verticalSpacing={3} horizontalSpacing={6} tabularNums>
        <Table.Thead style={{ whiteSpace: "nowrap" }}>
          <Table.Tr>
            <Table.Th w="100%">Source</Table.Th>
            <Table.Th>Pushes</Table.Th>
            <Table.Th ta="right">Probability</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {pushes.map((push) => (
            <Table.Tr key={pushKey(push)} c={likely(push) ? undefined : "dimmed"}>
              <Table.Td>
                {push.source}
                <Hint>
                  <About run={run} push={push} />
                </Hint>
              </Table.Td>
              <Table.Td>{push.sign === null ? "–" : push.sign < 0 ? "down" : "up"}</Table.Td>
              <Table.Td ta="right">{push.probability.toFixed(2)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  );
}

function About({ run, push: { kind, series, start, end } }: { run: Run; push: Push }) {
  const [, select] = useSelection();
  const { time_unit: unit, series: all = [] } = factsOf(run);
  if (kind === "input") return "A treatment that you declared";
  if (kind === "driver") return "A trend shared with many others";
  return (
    <>
      From {rounded(start ?? 0, 6)} to about {timeLabel(end ?? 0, unit)}{" "}
      {all.length > 1 && (
        <Anchor component="button" inherit onClick={() => select({ series })}>
          in series {series}
        </Anchor>
      )}
    </>
  );
}

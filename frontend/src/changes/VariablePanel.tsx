import { Anchor, Table, Text } from "@mantine/core";
import { hasTable, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { moduleName, useSelection } from "../run/selection";
import { useAliases, useReason } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { Section } from "../ui/Section";
import { Course } from "./ChangeFigures";
import { chance, TESTS } from "./tests";

interface Props {
  run: Run;
  name: string;
}

/** One variable: its course, its tests, and where it went. */
export function VariablePanel({ run, name }: Props) {
  const reason = useReason(run, name);
  const tests = useRows(run.id, "changes", { where: [["variable", "eq", name]] }).rows;
  const grouped = !reason && hasTable(run, "module_curves");
  return (
    <Section
      title={withAlias(name, useAliases(run))}
      hint={grouped && <ItsModule run={run} name={name} />}
    >
      {reason && <Text size="sm">Set aside: {reason}.</Text>}
      {tests.length > 0 && (
        <>
          <Course run={run} name={name} height={250} />
          <Table fz="xs" verticalSpacing={3} tabularNums>
            <Table.Tbody>
              {tests.map(({ test, q_value }) => (
                <Table.Tr key={test}>
                  <Table.Td>{TESTS[test].title}</Table.Td>
                  <Table.Td ta="right">q-value {chance(q_value)}</Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </>
      )}
    </Section>
  );
}

function ItsModule({ run, name }: Props) {
  const [, select] = useSelection();
  const [row] = useRows(run.id, "modules", { where: [["variable", "eq", name]] }).rows;
  if (!row?.module) return null;
  const node = moduleName(row.module);
  return (
    <Anchor
      component="button"
      inherit
      onClick={() => select({ tab: "modules", node, variable: name })}
    >
      See its module, {node}
    </Anchor>
  );
}

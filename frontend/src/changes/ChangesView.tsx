import { Anchor, Group, Paper, Table, Text } from "@mantine/core";
import { useSuspenseQueries } from "@tanstack/react-query";
import { useDeferredValue, useState } from "react";
import type { Change } from "../api/rows";
import { factsOf, type Run } from "../api/runs";
import { sliceQuery, useRows } from "../api/tables";
import { Findings } from "../run/Findings";
import { useSelection } from "../run/selection";
import { useOrigin } from "../run/useOrigin";
import { useAliases } from "../run/variables";
import { Workspace } from "../run/Workspace";
import { Alias } from "../ui/Alias";
import { count } from "../ui/format";
import { Pager } from "../ui/Pager";
import { usePalette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";
import { chance, TESTS } from "./tests";
import { VariablePanel } from "./VariablePanel";

const PAGE = 14;
const NAMES = Object.keys(TESTS) as Change["test"][];

/** How many variables pass each test, the ranking, and one variable's course. */
export function ChangesView({ run }: { run: Run }) {
  const [selection, select] = useSelection();
  const palette = usePalette();
  const { fdr = 0 } = factsOf(run);
  const passed = useCounts(run, fdr);
  const tests = useCounts(run, 1).filter(({ total }) => total > 0);
  const open = tests.find(({ test }) => test === selection.test) ?? tests[0];
  const variable = selection.variable ?? passed.find(({ test }) => test === open?.test)?.best;
  const side = (
    <>
      {variable && <VariablePanel run={run} name={variable} />}
      <Findings run={run} />
    </>
  );
  return (
    <Workspace side={side}>
      <Group gap="sm" grow align="stretch">
        {tests.map(({ test, total }) => (
          <Paper
            key={test}
            component="button"
            ta="left"
            c="inherit"
            p="sm"
            aria-pressed={test === open?.test}
            style={{
              cursor: "pointer",
              ...(test === open?.test && {
                outline: `2px solid ${palette.accent}`,
                outlineOffset: -2,
              }),
            }}
            onClick={() => select({ test, variable: null })}
          >
            <Text size="sm">{TESTS[test].title}</Text>
            <Text size="xl" fw={600}>
              {passed.find((one) => one.test === test)?.total.toLocaleString("en-US")}
            </Text>
            <Hint>
              of {count(total, "variable")} {TESTS[test].meaning}
            </Hint>
          </Paper>
        ))}
      </Group>
      {open ? (
        <Ranked key={open.test} run={run} test={open.test} chosen={variable} />
      ) : (
        <Hint>No variable could be tested.</Hint>
      )}
    </Workspace>
  );
}

/** For each test, how many variables have at most this q-value, and the best of them. */
function useCounts(run: Run, most: number) {
  const answers = useSuspenseQueries({
    queries: NAMES.map((test) =>
      sliceQuery<Change>(run.id, "changes", {
        where: [
          ["test", "eq", test],
          ["q_value", "le", most],
        ],
        limit: 1,
      }),
    ),
  });
  return NAMES.map((test, index) => {
    const { total = 0, rows = [] } = answers[index]?.data ?? {};
    return { test, total, best: rows[0]?.variable };
  });
}

function Ranked({ run, test, chosen }: { run: Run; test: Change["test"]; chosen?: string }) {
  const [, select] = useSelection();
  const [wanted, setOffset] = useState(0);
  const offset = useDeferredValue(wanted);
  const aliases = useAliases(run);
  const { fdr = 0 } = factsOf(run);
  const meanings = useOrigin(run).analysis?.tables.find(({ name }) => name === "changes")?.columns;
  const { total, rows } = useRows(run.id, "changes", {
    where: [["test", "eq", test]],
    offset,
    limit: PAGE,
  });
  return (
    <Section
      title="Clearest first"
      hint={`The counts are at a false discovery rate of ${+(100 * fdr).toPrecision(3)}%; rows beyond it are grey. Click a variable for its course.`}
    >
      <Table fz="xs" verticalSpacing={3} tabularNums>
        <Table.Thead style={{ whiteSpace: "nowrap" }}>
          <Table.Tr>
            <Table.Th>Rank</Table.Th>
            <Table.Th w="100%">Variable</Table.Th>
            <Table.Th ta="right" title={meanings?.size}>
              Size
            </Table.Th>
            <Table.Th ta="right" title={meanings?.p_value}>
              p-value
            </Table.Th>
            <Table.Th ta="right" title={meanings?.q_value}>
              q-value
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody style={{ whiteSpace: "nowrap" }}>
          {rows.map(({ variable, size, p_value, q_value }, index) => (
            <Table.Tr key={variable} c={(q_value ?? 1) > fdr ? "dimmed" : undefined}>
              <Table.Td>{offset + index + 1}</Table.Td>
              <Table.Td fw={variable === chosen ? 700 : 400} style={{ whiteSpace: "normal" }}>
                <Anchor component="button" inherit ta="left" onClick={() => select({ variable })}>
                  {variable}
                </Anchor>
                <Alias>{aliases.get(variable)}</Alias>
              </Table.Td>
              <Table.Td ta="right">{size?.toFixed(2)}</Table.Td>
              <Table.Td ta="right">{chance(p_value)}</Table.Td>
              <Table.Td ta="right">{chance(q_value)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Pager total={total} size={PAGE} offset={wanted} onChange={setOffset} />
    </Section>
  );
}

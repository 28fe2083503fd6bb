import { Anchor, Group, SegmentedControl, Table, TextInput, UnstyledButton } from "@mantine/core";
import { useMemo, useState } from "react";
import type { Run } from "../api/runs";
import { useSelection } from "../run/selection";
import { useOrigin } from "../run/useOrigin";
import { useAliases } from "../run/variables";
import { Alias } from "../ui/Alias";
import { naturally } from "../ui/format";
import { Pager } from "../ui/Pager";
import { Hint, Section } from "../ui/Section";
import { type Accuracy, MODELS, type Model, score } from "./rows";

const PAGE = 8;
const COLUMNS = {
  target: "Target",
  regulators: "Regulators",
  r2: "R²",
  r2_random: "Random",
  r2_past: "Own past",
  r2_with_past: "With past",
  p_value: "p-value",
} as const;

type Column = keyof typeof COLUMNS;
type Order = { column: Column; rising: boolean };

interface Props {
  run: Run;
  accuracy: Accuracy[];
  model: Model;
  chosen: string | undefined;
}

export function TargetList({ run, accuracy, model, chosen }: Props) {
  const [, select] = useSelection();
  const aliases = useAliases(run);
  const meanings = useOrigin(run).analysis?.tables.find(({ name }) => name === "accuracy")?.columns;
  const [text, setText] = useState("");
  const [order, setOrder] = useState<Order | null>(null);
  const [offset, setOffset] = useState(0);
  const rows = useMemo(() => {
    const wanted = text.trim().toLowerCase();
    const named = (name: string) => `${name} ${aliases.get(name) ?? ""}`.toLowerCase();
    const found = accuracy.filter(
      (row) => row.model === model && named(row.target).includes(wanted),
    );
    return order ? found.sort(comparing(order)) : found;
  }, [accuracy, model, text, order, aliases]);

  function sortBy(column: Column) {
    const isSmallFirst = column === "target" || column === "p_value";
    setOrder({ column, rising: order?.column === column ? !order.rising : isSmallFirst });
    setOffset(0);
  }

  const controls = (
    <Group gap="xs" wrap="nowrap">
      <TextInput
        size="xs"
        aria-label="Filter the targets"
        placeholder="Filter"
        value={text}
        onChange={(event) => {
          setText(event.currentTarget.value);
          setOffset(0);
        }}
      />
      <SegmentedControl
        size="xs"
        aria-label="Model"
        data={Object.entries(MODELS).map(([value, label]) => ({ value, label }))}
        value={model}
        onChange={(test) => select({ test })}
      />
    </Group>
  );
  return (
    <Section title="Targets" aside={controls}>
      <Table fz="xs" verticalSpacing={2} tabularNums ta="right">
        <Table.Thead style={{ whiteSpace: "nowrap" }}>
          <Table.Tr>
            {(Object.keys(COLUMNS) as Column[]).map((column) => {
              const way = order?.column === column && (order.rising ? "ascending" : "descending");
              const place =
                column === "target" ? ({ w: "100%" } as const) : ({ ta: "right" } as const);
              return (
                <Table.Th key={column} aria-sort={way || undefined} {...place}>
                  <UnstyledButton
                    fz="xs"
                    fw={700}
                    title={meanings?.[column]}
                    onClick={() => sortBy(column)}
                  >
                    {COLUMNS[column]}
                    {way && (way === "ascending" ? " ↑" : " ↓")}
                  </UnstyledButton>
                </Table.Th>
              );
            })}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody style={{ whiteSpace: "nowrap" }}>
          {rows.slice(offset, offset + PAGE).map(({ target, ...row }) => (
            <Table.Tr key={target} fw={target === chosen ? 700 : 400}>
              <Table.Td ta="left" style={{ whiteSpace: "normal" }}>
                <Anchor
                  component="button"
                  inherit
                  ta="left"
                  onClick={() => select({ variable: target })}
                >
                  {target}
                </Anchor>
                <Alias>{aliases.get(target)}</Alias>
              </Table.Td>
              <Table.Td>{row.regulators}</Table.Td>
              <Table.Td>{score(row.r2)}</Table.Td>
              <Table.Td>{score(row.r2_random)}</Table.Td>
              <Table.Td>{score(row.r2_past)}</Table.Td>
              <Table.Td>{score(row.r2_with_past)}</Table.Td>
              <Table.Td>{row.p_value.toFixed(row.p_value < 0.01 ? 3 : 2)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Group justify="space-between">
        <Hint>
          {rows.length === 0 && "No target has that in its name."}
          {rows.length > 0 && !order && "Best gain of both models first. Click a heading to sort."}
        </Hint>
        <Pager total={rows.length} size={PAGE} offset={offset} onChange={setOffset} />
      </Group>
    </Section>
  );
}

function comparing({ column, rising }: Order) {
  return (a: Accuracy, b: Accuracy) =>
    (rising ? 1 : -1) *
    (column === "target" ? naturally(a.target, b.target) : (a[column] ?? 0) - (b[column] ?? 0));
}

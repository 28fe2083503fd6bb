import { Anchor, Chip, Group, NativeSelect, Table, TextInput, Tooltip } from "@mantine/core";
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { useState } from "react";
import { runQuery } from "../api/runs";
import { sliceQuery } from "../api/tables";
import type { Entry } from "../run/finding";
import { MARKED } from "../run/NodeTable";
import { namesQuery } from "../run/names";
import { useSelection } from "../run/selection";
import { count, rounded, shortened } from "../ui/format";
import { Pager } from "../ui/Pager";
import { Hint } from "../ui/Section";
import { nameIn, selectedValues } from "./linking";

const PAGE = 15;

type Row = Record<string, unknown>;

interface Props {
  run: string;
  name: string;
  /** What each column holds. */
  meanings: Record<string, string>;
}

/** Any result table, a page at a time. Its filter and page are in the address. */
export function TableBrowser({ run, name, meanings }: Props) {
  const [selection, select] = useSelection();
  const {
    columns,
    rows: [first],
  } = useSuspenseQuery(sliceQuery<Row>(run, name, { limit: 1 })).data;
  const column =
    columns.find((key) => key === selection.column) ??
    columns.find((key) => nameIn(key, String(first?.[key])) !== undefined) ??
    columns[0] ??
    "";
  const values = selectedValues(columns, selection);
  const where = [
    ...(selection.filter ? [[column, "contains", selection.filter] as const] : []),
    ...[...values]
      .filter(([key]) => selection.only.includes(key))
      .map(([key, value]) => [key, "eq", value] as const),
  ];
  const { total } = useSuspenseQuery(sliceQuery<Row>(run, name, { where, limit: 1 })).data;
  const wanted = PAGE * (Number.parseInt(selection.page ?? "1", 10) - 1);
  const offset = wanted > 0 && wanted < total ? wanted : 0;
  const { rows } = useSuspenseQuery(
    sliceQuery<Row>(run, name, { where, offset, limit: PAGE }),
  ).data;
  return (
    <>
      <Group gap="xs">
        <NativeSelect
          size="xs"
          aria-label="Column to filter"
          data={columns}
          value={column}
          onChange={({ target }) => select({ column: target.value, page: null })}
        />
        <Filter />
        <Chip.Group
          multiple
          value={selection.only}
          onChange={(only) => select({ only, page: null })}
        >
          {[...values].map(([key, value]) => (
            <Chip key={key} value={key} size="xs" variant="outline">
              Only {key} {shortened(String(value), 18)}
            </Chip>
          ))}
        </Chip.Group>
        <Hint>{count(total, "row")}</Hint>
        <Group ml="auto">
          <Pager
            total={total}
            size={PAGE}
            offset={offset}
            onChange={(at) => select({ page: String(at / PAGE + 1) })}
          />
        </Group>
      </Group>
      <Table.ScrollContainer minWidth={0} type="native" tabIndex={0}>
        <Table striped fz="xs" verticalSpacing={4} tabularNums style={{ whiteSpace: "nowrap" }}>
          <Table.Thead>
            <Table.Tr>
              {columns.map((key) => (
                <Table.Th key={key}>
                  <Tooltip label={meanings[key]} disabled={!meanings[key]} multiline maw={320}>
                    <span>{key}</span>
                  </Tooltip>
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Body run={run} rows={rows} values={values} />
        </Table>
      </Table.ScrollContainer>
    </>
  );
}

/** It keeps what is being typed itself, as the address follows only once the rows are there. */
function Filter() {
  const [{ filter }, select] = useSelection();
  const [typed, setTyped] = useState<string>();
  return (
    <TextInput
      size="xs"
      w={140}
      aria-label="Filter"
      placeholder="contains…"
      value={typed ?? filter ?? ""}
      onBlur={() => setTyped(undefined)}
      onChange={({ target: { value } }) => {
        setTyped(value);
        select({ filter: value || null, page: null });
      }}
    />
  );
}

function Body({
  run: id,
  rows,
  values,
}: {
  run: string;
  rows: Row[];
  values: Map<string, unknown>;
}) {
  const [, select] = useSelection();
  const run = useSuspenseQuery(runQuery(id)).data;
  const { data: names } = useQuery({ ...namesQuery(run), select: byName });

  function cell(key: string, value: unknown) {
    const text = typeof value === "number" ? rounded(value, 4) : String(value ?? "");
    // A variable may have the name of a module. The variables come first.
    const place = names?.get(nameIn(key, value) ?? "")?.at(key === "variable" ? 0 : -1)?.place;
    if (!place?.node && !place?.variable) return text;
    const { node = null, variable = null } = place;
    return (
      <Anchor component="button" inherit onClick={() => select({ node, variable })}>
        {text}
      </Anchor>
    );
  }

  return (
    <Table.Tbody>
      {rows.map((row, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place
        <Table.Tr key={index}>
          {Object.entries(row).map(([key, value]) => (
            <Table.Td
              key={key}
              {...(values.get(key) === value && { bg: MARKED, fw: 700, "aria-current": true })}
            >
              {cell(key, value)}
            </Table.Td>
          ))}
        </Table.Tr>
      ))}
    </Table.Tbody>
  );
}

function byName(entries: Entry[]) {
  return Map.groupBy(entries, (one) => one.name);
}

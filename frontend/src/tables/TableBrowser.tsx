import { Group, NativeSelect, Table, TextInput, Tooltip } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { useDeferredValue, useState } from "react";
import { sliceQuery } from "../api/tables";
import { count, rounded } from "../ui/format";
import { Pager } from "../ui/Pager";
import { Hint } from "../ui/Section";

const PAGE = 15;

interface Props {
  run: string;
  name: string;
  /** What each column holds. */
  meanings: Record<string, string>;
}

/** Any result table, a page at a time. */
export function TableBrowser({ run, name, meanings }: Props) {
  const [wanted, setWanted] = useState({ column: "", text: "", offset: 0 });
  const loaded = useDeferredValue(wanted);
  const { total, columns, rows } = useSuspenseQuery(
    sliceQuery<Record<string, unknown>>(run, name, {
      where: loaded.text ? [[loaded.column, "contains", loaded.text]] : [],
      offset: loaded.offset,
      limit: PAGE,
    }),
  ).data;
  const column =
    wanted.column ||
    (columns.find((key) => typeof rows[0]?.[key] === "string") ?? columns[0] ?? "");
  return (
    <>
      <Group gap="xs">
        <NativeSelect
          size="xs"
          aria-label="Column to filter"
          data={columns}
          value={column}
          onChange={({ target }) => setWanted({ ...wanted, column: target.value, offset: 0 })}
        />
        <TextInput
          size="xs"
          aria-label="Filter"
          placeholder="contains…"
          value={wanted.text}
          onChange={({ target }) => setWanted({ column, text: target.value, offset: 0 })}
        />
        <Hint>{count(total, "row")}</Hint>
        <Group ml="auto">
          <Pager
            total={total}
            size={PAGE}
            offset={wanted.offset}
            onChange={(offset) => setWanted({ ...wanted, offset })}
          />
        </Group>
      </Group>
      <Table.ScrollContainer minWidth={0} type="native">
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
          <Table.Tbody>
            {rows.map((row, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place
              <Table.Tr key={index}>
                {columns.map((key) => (
                  <Table.Td key={key}>{cell(row[key])}</Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </>
  );
}

function cell(value: unknown): string {
  return typeof value === "number" ? rounded(value, 4) : String(value ?? "");
}

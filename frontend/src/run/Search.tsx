import { Combobox, Group, Text, TextInput, useCombobox } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { explain } from "../api/problem";
import type { Assignment, Node } from "../api/rows";
import { hasTable, type Run } from "../api/runs";
import { sliceQuery } from "../api/tables";
import { moduleName, type Selection, useSelection } from "./selection";

const MOST_FETCHED = 500;
const MOST_SHOWN = 8;

type Row = Assignment | Node;

interface Hit {
  name: string;
  note: string | null;
  selection: Partial<Selection>;
}

function hit(row: Row): Hit {
  const aside = row.reason && `set aside: ${row.reason}`;
  if ("node" in row) {
    return { name: row.node, note: aside, selection: { tab: "network", node: row.node } };
  }
  const node = moduleName(row.module);
  return {
    name: row.variable,
    note: aside ?? node,
    selection: { tab: "modules", node, variable: row.variable },
  };
}

/** Finds any variable of a run, and opens its module or its node. */
export function Search({ run }: { run: Run }) {
  const [, select] = useSelection();
  const combobox = useCombobox();
  const [text, setText] = useState("");
  const [wanted] = useDebouncedValue(text.trim(), 80);
  const grouped = hasTable(run, "module_curves");
  const { data, error } = useQuery({
    ...sliceQuery<Row>(run.id, grouped ? "modules" : "nodes", {
      where: [[grouped ? "variable" : "node", "contains", wanted]],
      limit: MOST_FETCHED,
    }),
    enabled: wanted !== "",
    placeholderData: keepPreviousData,
  });
  const hits = (data?.rows ?? [])
    .map(hit)
    .sort((a, b) => a.name.length - b.name.length)
    .slice(0, MOST_SHOWN);

  function open(found: Hit | undefined) {
    if (!found) return;
    select(found.selection);
    setText("");
  }

  return (
    <Combobox
      store={combobox}
      width={360}
      position="bottom-end"
      onOptionSubmit={(name) => open(hits.find((found) => found.name === name))}
    >
      <Combobox.Target>
        <TextInput
          size="xs"
          w={220}
          aria-label="Find a variable"
          placeholder="Find a gene or other variable"
          leftSection={<IconSearch size={14} />}
          value={text}
          onChange={(event) => {
            setText(event.currentTarget.value);
            combobox.resetSelectedOption();
            combobox.openDropdown();
          }}
          onFocus={() => combobox.openDropdown()}
          onBlur={() => combobox.closeDropdown()}
          onKeyDown={({ key }) => {
            if (key === "Enter" && combobox.getSelectedOptionIndex() < 0) {
              open(hits.find(({ name }) => name.toLowerCase().includes(text.trim().toLowerCase())));
            }
          }}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={!text.trim() || !(data || error)}>
        <Combobox.Options>
          {hits.map(({ name, note }) => (
            <Combobox.Option key={name} value={name}>
              <Group justify="space-between" gap="xs">
                {name}
                <Text size="xs" opacity={0.75}>
                  {note}
                </Text>
              </Group>
            </Combobox.Option>
          ))}
          {!hits.length && (
            <Combobox.Empty>
              {error ? explain(error).cause : "No variable of this run has that in its name"}
            </Combobox.Empty>
          )}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}

import { Combobox, Group, Text, TextInput, useCombobox } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { cache } from "../api/cache";
import { explain } from "../api/problem";
import type { Run } from "../api/runs";
import { Alias } from "../ui/Alias";
import { findVariables, type Hit } from "./finding";
import { useSelection } from "./selection";

/** Finds any variable of a run by name or alias, and opens the place where it went. */
export function Search({ run }: { run: Run }) {
  const [{ tab }, select] = useSelection();
  const combobox = useCombobox();
  const [text, setText] = useState("");
  const [wanted] = useDebouncedValue(text.trim(), 80);
  const search = (text: string) => ({
    queryKey: ["search", run.id, text],
    queryFn: () => findVariables(run, text),
  });
  const { data, error } = useQuery({
    ...search(wanted),
    enabled: wanted !== "",
    placeholderData: keepPreviousData,
  });
  const hits = data ?? [];

  function open(found: Hit | undefined) {
    if (!found) return;
    const showsNoVariable = tab === "summary" || tab === "tables";
    select({ tab: showsNoVariable ? null : tab, ...found.selection });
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
            // The hits on show may still be those of what was typed before.
            if (key === "Enter" && text.trim() && combobox.getSelectedOptionIndex() < 0) {
              cache.fetchQuery(search(text.trim())).then(
                ([best]) => open(best),
                () => {},
              );
            }
          }}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={!text.trim() || !(data || error)}>
        <Combobox.Options>
          {hits.map(({ name, alias, note }) => (
            <Combobox.Option key={name} value={name}>
              <Group justify="space-between" gap={0} style={{ columnGap: 10 }}>
                <span>
                  {name}
                  <Alias>{alias}</Alias>
                </span>
                <Text size="xs" opacity={0.75}>
                  {note}
                </Text>
              </Group>
            </Combobox.Option>
          ))}
          {!hits.length && (
            <Combobox.Empty>
              {error
                ? explain(error).cause
                : "No variable of this run has that in its name or aliases"}
            </Combobox.Empty>
          )}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}

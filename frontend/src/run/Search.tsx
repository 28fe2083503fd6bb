import { Combobox, Group, Kbd, Text, TextInput, useCombobox } from "@mantine/core";
import { useHotkeys, useTimeout } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useMemo, useRef, useState } from "react";
import { cache } from "../api/cache";
import { explain } from "../api/problem";
import type { Run } from "../api/runs";
import { Alias } from "../ui/Alias";
import { type Entry, find } from "./finding";
import { namesQuery } from "./names";
import { useSelection } from "./selection";

const AFTER_FIRST_VIEW_MS = 2000;
/** The tabs that can show any variable that was not set aside. */
const KEPT_TABS = ["heat_map", "treatments"];

/** Finds any variable, node or module of a run by name or alias, and opens the place where it went. */
export function Search({ run }: { run: Run }) {
  const [{ tab }, select] = useSelection();
  const combobox = useCombobox();
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const [wanted, setWanted] = useState(false);
  useTimeout(() => setWanted(true), AFTER_FIRST_VIEW_MS, { autoInvoke: true });
  const focus = () => input.current?.focus();
  useHotkeys([
    ["/", focus],
    ["mod+K", focus],
  ]);
  const { data: names, error } = useQuery({ ...namesQuery(run), enabled: wanted });
  const hits = useMemo(() => (names && text.trim() ? find(names, text) : []), [names, text]);

  function open(found: Entry | undefined) {
    if (!found) return;
    const { place } = found;
    const stays = KEPT_TABS.includes(tab ?? "") && place.tab !== "changes";
    const showsNode = ["summary", "tables", "changes"].every((other) => other !== tab);
    select({ ...place, tab: stays ? tab : (place.tab ?? (showsNode ? tab : null)) });
    setText("");
  }

  return (
    <Combobox
      store={combobox}
      width={360}
      position="bottom-end"
      onOptionSubmit={(at) => open(hits[Number(at)])}
    >
      <Combobox.Target>
        <TextInput
          ref={input}
          size="xs"
          w={190}
          aria-label="Find a variable"
          aria-keyshortcuts="/ Control+K"
          placeholder="Find by name"
          leftSection={<IconSearch size={14} />}
          rightSection={<Kbd size="xs">/</Kbd>}
          rightSectionPointerEvents="none"
          value={text}
          onChange={(event) => {
            setText(event.currentTarget.value);
            combobox.resetSelectedOption();
            combobox.openDropdown();
          }}
          onFocus={() => setWanted(true)}
          onBlur={() => combobox.closeDropdown()}
          onKeyDown={({ key }) => {
            // The names may still be on their way. If they fail, the list says why.
            if (key === "Enter" && text.trim() && combobox.getSelectedOptionIndex() < 0) {
              cache.fetchQuery(namesQuery(run)).then(
                (all) => open(find(all, text)[0]),
                () => {},
              );
            }
          }}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={!text.trim()}>
        <Combobox.Options aria-label="Matches">
          {hits.map(({ name, alias, note }, at) => (
            <Combobox.Option key={JSON.stringify([name, note])} value={String(at)}>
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
            <Combobox.Empty>{error ? explain(error).cause : whyNone(names)}</Combobox.Empty>
          )}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}

function whyNone(names: Entry[] | undefined): string {
  if (!names) return "Reading the names…";
  const [first] = names;
  if (!first || names.some((one) => one.aliases.length))
    return "No name or alias in this run holds that.";
  return `No name in this run holds that. They look like ${first.name}, and have no aliases.`;
}

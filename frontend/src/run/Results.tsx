import { Badge, Group, Tabs } from "@mantine/core";
import type { Run } from "../api/runs";
import { RunDownloads } from "../downloads/RunDownloads";
import { count, heading } from "../ui/format";
import { Guarded } from "../ui/Guarded";
import { Search } from "./Search";
import { useSelection } from "./selection";
import { VIEWS } from "./views";

/** More would not fit beside the search box in a window 1,280 pixels wide. */
const MOST_TABS_WITH_ICONS = 6;
const COLUMN = { display: "flex", flexDirection: "column", flex: 1, minHeight: 0 } as const;

export function Results({ run }: { run: Run }) {
  const [selection, select] = useSelection();
  const views = VIEWS.filter((view) => view.suits(run));
  const open = views.find((view) => view.tab === selection.tab) ?? views[0];
  const isCrowded = views.length > MOST_TABS_WITH_ICONS;
  return (
    <Tabs value={open?.tab} onChange={(tab) => select({ tab })} style={COLUMN}>
      <Group gap="xs" mb="sm">
        <Tabs.List mr="auto">
          {views.map(({ tab, Icon }) => (
            <Tabs.Tab
              key={tab}
              value={tab}
              px={isCrowded ? 10 : undefined}
              leftSection={!isCrowded && <Icon size={16} />}
              rightSection={tab === "summary" && <WarningCount run={run} />}
            >
              {heading(tab)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Search run={run} />
        <RunDownloads run={run} />
      </Group>
      {open && (
        <Tabs.Panel key={open.tab} value={open.tab} style={COLUMN}>
          <Guarded>
            <open.Component run={run} />
          </Guarded>
        </Tabs.Panel>
      )}
    </Tabs>
  );
}

function WarningCount({ run: { warnings } }: { run: Run }) {
  if (!warnings.length) return null;
  return (
    <Badge size="sm" color="yellow.3" c="black" tt="none">
      {count(warnings.length, "warning")}
    </Badge>
  );
}

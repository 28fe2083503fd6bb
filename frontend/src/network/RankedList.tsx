import { Group, Paper, Progress, Stack, Text, UnstyledButton } from "@mantine/core";
import type { ReactNode } from "react";
import type { Run } from "../api/runs";
import { useNodeAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { rounded } from "../ui/format";
import type { Ranked } from "./timeline";

interface Props {
  run: Run;
  items: Ranked[];
  chosen: string | null;
  /** `adds` is whether Shift was held. */
  onChoose: (node: string, adds: boolean) => void;
  /** Says what is ranked. */
  children: ReactNode;
}

/** A narrow column of nodes, each with a bar. */
export function RankedList({ run, items, chosen, onChoose, children }: Props) {
  const aliases = useNodeAliases(run);
  return (
    <Paper w={168} p="sm" component={Stack} gap="xs" visibleFrom="sm">
      {children}
      <Stack
        component="nav"
        aria-label="Ranking"
        gap={6}
        flex="1 1 0"
        style={{ overflowY: "auto" }}
      >
        {items.map(({ node, value, share }) => (
          <UnstyledButton
            key={node}
            title={withAlias(node, aliases)}
            aria-current={node === chosen}
            onClick={({ shiftKey }) => onChoose(node, shiftKey)}
          >
            <Group justify="space-between" wrap="nowrap" gap={4}>
              <Text size="xs" fw={node === chosen ? 700 : 400} truncate>
                {node}
              </Text>
              <Text size="xs" c="dimmed" flex="none">
                {rounded(value, 2)}
              </Text>
            </Group>
            {aliases.has(node) && (
              <Text size="xs" c="dimmed" truncate>
                {aliases.get(node)}
              </Text>
            )}
            <Progress size="xs" value={100 * share} aria-hidden />
          </UnstyledButton>
        ))}
      </Stack>
    </Paper>
  );
}

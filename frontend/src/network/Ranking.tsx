import { Group, Paper, Progress, Select, Stack, Text, UnstyledButton } from "@mantine/core";
import type { Centrality } from "../api/rows";
import type { Run } from "../api/runs";
import { useSelection } from "../run/selection";
import { useNodeAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { rounded } from "../ui/format";
import { Hint } from "../ui/Section";
import type { Ranked } from "./timeline";

const MOST_RANKED = 40;

export const CENTRALITIES: Record<Centrality, { label: string; meaning: string }> = {
  importance: { label: "Importance", meaning: "How far a node has moved the others by this time." },
  out_strength: { label: "Out-strength", meaning: "The summed strength of the edges that leave." },
  in_strength: { label: "In-strength", meaning: "The summed strength of the edges that arrive." },
  pagerank: { label: "PageRank", meaning: "How often a walk upstream visits a node." },
  k_shell: { label: "k-shell", meaning: "How deep in the network's core a node lies." },
};

interface Props {
  run: Run;
  ranking: Ranked[];
  centrality: Centrality;
  onCentrality: (centrality: Centrality) => void;
}

export function Ranking({ run, ranking, centrality, onCentrality }: Props) {
  const [selection, select] = useSelection();
  const aliases = useNodeAliases(run);
  return (
    <Paper w={168} p="sm" component={Stack} gap="xs" visibleFrom="sm">
      <Select
        size="xs"
        aria-label="Rank nodes by"
        allowDeselect={false}
        data={Object.entries(CENTRALITIES).map(([value, { label }]) => ({ value, label }))}
        value={centrality}
        onChange={(value) => onCentrality(value as Centrality)}
      />
      <Hint>
        {CENTRALITIES[centrality].meaning}{" "}
        {!ranking.length && "It is zero for every node just now."}
      </Hint>
      <Stack
        component="nav"
        aria-label="Ranking"
        gap={6}
        flex="1 1 0"
        style={{ overflowY: "auto" }}
      >
        {ranking.slice(0, MOST_RANKED).map(({ node, value, share }) => (
          <UnstyledButton
            key={node}
            title={withAlias(node, aliases)}
            onClick={() => select({ node, variable: null })}
          >
            <Group justify="space-between" wrap="nowrap" gap={4}>
              <Text size="xs" fw={node === selection.node ? 700 : 400} truncate>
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

import { Select } from "@mantine/core";
import type { Centrality } from "../api/rows";
import type { Run } from "../api/runs";
import { RankedList } from "../network/RankedList";
import type { Ranked } from "../network/timeline";
import { useSelection } from "../run/selection";
import { Hint } from "../ui/Section";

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
  return (
    <RankedList
      run={run}
      items={ranking.slice(0, MOST_RANKED)}
      chosen={selection.node}
      onChoose={(node) => select({ node, variable: null })}
    >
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
    </RankedList>
  );
}

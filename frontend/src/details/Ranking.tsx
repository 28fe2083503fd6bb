import { Select } from "@mantine/core";
import type { Centrality } from "../api/rows";
import type { Run } from "../api/runs";
import { RankedList } from "../network/RankedList";
import type { Ranked } from "../network/timeline";
import { toggled, useSelection } from "../run/selection";
import { Hint } from "../ui/Section";
import { CENTRALITIES } from "./centrality";

const MOST_RANKED = 40;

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
      onChoose={(node, adds) => select(adds ? toggled(selection, node) : { node, variable: null })}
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

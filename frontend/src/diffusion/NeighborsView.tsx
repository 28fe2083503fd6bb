import { Text } from "@mantine/core";
import { useState } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Findings } from "../run/Findings";
import { NodeTable } from "../run/NodeTable";
import { useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { count, rounded, shortened } from "../ui/format";
import { Guarded } from "../ui/Guarded";
import { Pager } from "../ui/Pager";
import { Hint, Section } from "../ui/Section";
import { NeighborPicture } from "./NeighborPicture";
import { CasePicker, NodeSection, PAGE } from "./shared";

export function NeighborsView({ run }: { run: Run }) {
  const [selection] = useSelection();
  const origins = useRows(run.id, "origins").rows;
  const { origin = "" } = origins.find((row) => row.origin === selection.case) ?? origins[0] ?? {};
  const cases = origins.map((row) => ({
    value: row.origin,
    label: `${row.origin} (${count(row.neighbors, "neighbour")})`,
  }));
  const side = (
    <>
      {selection.node && <NodeDistance run={run} origin={origin} node={selection.node} />}
      <Section title={`Neighbours of ${shortened(origin, 24)}`}>
        <Guarded>
          <NeighborTable key={origin} run={run} origin={origin} />
        </Guarded>
      </Section>
      <Findings run={run} />
    </>
  );
  return (
    <Workspace side={side}>
      <NeighborPicture
        run={run}
        origin={origin}
        header={<CasePicker label="Origin" cases={cases} chosen={origin} />}
      />
    </Workspace>
  );
}

function NeighborTable({ run, origin }: { run: Run; origin: string }) {
  const [offset, setOffset] = useState(0);
  const where = [["origin", "eq", origin]] as const;
  const { rows, total } = useRows(run.id, "neighbors", { where, offset, limit: PAGE });
  if (!total) return <Hint>It has none in that direction and within that distance.</Hint>;
  return (
    <>
      <NodeTable
        run={run}
        columns={{
          Through: "The node before the last on a shortest path",
          Distance: "The length of that path",
        }}
        rows={rows.map(({ node, via, distance }) => ({
          node,
          cells: [via !== origin && shortened(via, 16), rounded(distance)],
        }))}
      />
      <Pager total={total} size={PAGE} offset={offset} onChange={setOffset} />
    </>
  );
}

function NodeDistance({ run, origin, node }: { run: Run; origin: string; node: string }) {
  const where = [
    ["origin", "eq", origin],
    ["node", "eq", node],
  ] as const;
  const [row] = useRows(run.id, "neighbors", { where }).rows;
  const way = row?.via === origin ? "directly" : `through ${row?.via}`;
  const absent = node === origin ? "It is the origin." : `It is no neighbour of ${origin}.`;
  return (
    <NodeSection run={run} node={node}>
      <Text size="sm">
        {row ? `At a distance of ${rounded(row.distance)} from ${origin}, ${way}.` : absent}
      </Text>
    </NodeSection>
  );
}

import { alpha, Text } from "@mantine/core";
import { useMemo, useState } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { PaintedNetwork } from "../network/PaintedNetwork";
import { Findings } from "../run/Findings";
import { NodeTable } from "../run/NodeTable";
import { useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { count, rounded, shortened } from "../ui/format";
import { Guarded } from "../ui/Guarded";
import { Pager } from "../ui/Pager";
import { usePalette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";
import { CasePicker, NodeSection, PAGE, useEdgesAmong } from "./shared";

export function NeighborsView({ run }: { run: Run }) {
  const [selection] = useSelection();
  const palette = usePalette();
  const origins = useRows(run.id, "origins").rows;
  const { origin = "", neighbors = 0 } =
    origins.find((row) => row.origin === selection.case) ?? origins[0] ?? {};
  const where = [
    ["origin", "eq", origin],
    ["drawn", "eq", true],
  ] as const;
  const drawn = useRows(run.id, "neighbors", { where }).rows;
  const nodes = useMemo(() => [origin, ...drawn.map((row) => row.node)], [origin, drawn]);
  const edges = useEdgesAmong(run, nodes);
  const distances = new Map(drawn.map((row) => [row.node, row.distance]));

  function paint(node: string) {
    if (node === origin) return { colour: palette.text, size: 1 };
    const nearness = (drawn[0]?.distance ?? 1) / (distances.get(node) ?? Infinity);
    return { colour: alpha(palette.accent, 0.15 + 0.85 * nearness ** 2), size: nearness ** 2 / 2 };
  }

  const cases = origins.map((row) => ({
    value: row.origin,
    label: `${row.origin} (${count(row.neighbors, "neighbour")})`,
  }));
  const cut = drawn.length < neighbors ? ` The nearest ${drawn.length} are drawn.` : "";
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
      <PaintedNetwork
        run={run}
        nodes={nodes}
        edges={edges}
        paint={paint}
        colours={{ Origin: palette.text, Neighbour: palette.accent }}
        sizes={`Node size: nearness.${cut}`}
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

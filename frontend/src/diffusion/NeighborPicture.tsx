import { alpha } from "@mantine/core";
import type { ReactNode } from "react";
import { useMemo } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { PaintedNetwork } from "../network/PaintedNetwork";
import { usePalette } from "../ui/palette";
import { useEdgesAmong } from "./shared";

interface Props {
  run: Run;
  origin: string;
  header?: ReactNode;
  still?: boolean;
}

/** The nearest neighbours of one origin. */
export function NeighborPicture({ run, origin, ...frame }: Props) {
  const palette = usePalette();
  const [about] = useRows(run.id, "origins", { where: [["origin", "eq", origin]] }).rows;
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

  const cut =
    drawn.length < (about?.neighbors ?? 0) ? ` The nearest ${drawn.length} are drawn.` : "";
  return (
    <PaintedNetwork
      run={run}
      nodes={nodes}
      edges={edges}
      paint={paint}
      colours={{ Origin: palette.text, Neighbour: palette.accent }}
      sizes={`Node size: nearness.${cut}`}
      caption={`Neighbours of ${origin}`}
      {...frame}
    />
  );
}

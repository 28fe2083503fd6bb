import { alpha } from "@mantine/core";
import { useMemo } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { PaintedNetwork } from "../network/PaintedNetwork";
import { count } from "../ui/format";
import { usePalette } from "../ui/palette";

const MOST_DRAWN = 300;

interface Props {
  run: Run;
  still?: boolean;
  caption?: string;
  colourOf?: (node: string) => string;
  colours?: Record<string, string>;
}

/** The network's best linked nodes, sized by degree. */
export function Shape({ run, colourOf, colours = {}, caption = "The network", still }: Props) {
  const { accent } = usePalette();
  const { rows, total } = useRows(run.id, "degrees", { limit: MOST_DRAWN });
  const edges = useRows(run.id, "routes").rows;
  const degrees = useMemo(() => new Map(rows.map(({ node, degree }) => [node, degree])), [rows]);
  const nodes = useMemo(() => [...degrees.keys()], [degrees]);
  const paint = (node: string) => ({
    colour: colourOf?.(node) ?? accent,
    size: (0.5 * (degrees.get(node) ?? 0)) / (rows[0]?.degree || 1),
  });
  return (
    <PaintedNetwork
      run={run}
      still={still}
      caption={
        total > rows.length
          ? `${caption}: the ${rows.length} best linked of ${count(total, "node")}`
          : caption
      }
      nodes={nodes}
      edges={edges}
      paint={paint}
      colours={colours}
      sizes="Node size: number of links."
    />
  );
}

/** The first network, painted by how well each node is matched in the other. */
export function MatchedShape({ run, still }: Pick<Props, "run" | "still">) {
  const palette = usePalette();
  const matches = useRows(run.id, "alignment").rows;
  const costs = new Map(matches.map(({ node, cost }) => [node, cost]));
  const worst = Math.max(1e-6, ...matches.map(({ cost }) => cost ?? 0));

  function colourOf(node: string) {
    const cost = costs.get(node) ?? null;
    return cost === null ? palette.activation : alpha(palette.accent, 1 - (0.85 * cost) / worst);
  }

  const colours = {
    "Best matched": palette.accent,
    "Worst matched": alpha(palette.accent, 0.15),
    "Left over": palette.activation,
  };
  return (
    <Shape
      run={run}
      still={still}
      caption="How well each node is matched"
      colourOf={colourOf}
      colours={colours}
    />
  );
}

import { useMemo } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { PaintedNetwork } from "../network/PaintedNetwork";
import { count } from "../ui/format";
import { usePalette } from "../ui/palette";
import { Hint } from "../ui/Section";

const MOST_DRAWN = 300;

interface Props {
  run: Run;
  colourOf?: (node: string) => string;
  colours?: Record<string, string>;
}

/** The network's best linked nodes, sized by degree. */
export function Shape({ run, colourOf, colours = {} }: Props) {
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
      nodes={nodes}
      edges={edges}
      paint={paint}
      colours={colours}
      sizes="Node size: number of links."
      header={
        total > rows.length && (
          <Hint>
            The {rows.length} best linked of {count(total, "node")}.
          </Hint>
        )
      }
    />
  );
}

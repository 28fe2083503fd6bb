import { alpha } from "@mantine/core";
import type { ReactNode } from "react";
import type { Run } from "../api/runs";
import { PaintedNetwork } from "../network/PaintedNetwork";
import { nearestTime, useSelection } from "../run/selection";
import { usePalette } from "../ui/palette";
import { FDR, type Score } from "./rows";
import { useEdgesAmong } from "./shared";
import { useScores } from "./useScores";

interface Props {
  run: Run;
  set: string;
  header?: ReactNode;
  still?: boolean;
}

/** The best nodes of one seed set, painted by their scores. */
export function ScorePicture({ run, set, ...frame }: Props) {
  const [selection] = useSelection();
  const palette = usePalette();
  const { byNode, nodes, times, largest, scoreAt } = useScores(run, set);
  const edges = useEdgesAmong(run, nodes);
  const index = nearestTime(times, selection.time ?? String(times.at(-1)));
  const standsOut = (row: Score) => (row.q_value ?? 1) <= FDR;

  function paint(node: string) {
    const row = byNode.get(node);
    if (!row) return undefined;
    const size = Math.min(1, scoreAt(node, index) / (largest || 1));
    if (row.seed) return { colour: palette.text, size };
    const hue = standsOut(row) ? palette.activation : palette.accent;
    return { colour: alpha(hue, size && 0.25 + 0.75 * Math.sqrt(size)), size };
  }

  return (
    <PaintedNetwork
      run={run}
      nodes={nodes}
      edges={edges}
      paint={paint}
      colours={{
        Seed: palette.text,
        Reached: palette.accent,
        ...([...byNode.values()].some(standsOut) && {
          "More than by chance": palette.activation,
        }),
      }}
      sizes={`Node size: score${times.length ? " at this time" : ""}. The best nodes are drawn.`}
      caption={`Diffusion from ${set}`}
      {...frame}
      clock={{ times, index }}
    />
  );
}

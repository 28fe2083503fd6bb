import { alpha } from "@mantine/core";
import type { Run } from "../api/runs";
import { PaintedNetwork } from "../network/PaintedNetwork";
import { usePalette } from "../ui/palette";
import { colourOf } from "./figures";
import { situationOf } from "./situation";
import { useResponses } from "./useResponses";

const FULL_SIZE = 2; // standard deviations

interface Props {
  run: Run;
  intervention: string;
  still?: boolean;
}

/** Who has responded by the chosen time, on the edges along which the response runs. */
export function ResponsePicture({ run, intervention, still }: Props) {
  const palette = usePalette();
  const { set, nodes, edges, times, index, sizeAt } = useResponses(run, intervention);

  function paint(node: string) {
    if (set.includes(node)) return { colour: palette.text, size: 1 };
    const size = sizeAt(node, index);
    const share = Math.min(1, Math.abs(size) / FULL_SIZE);
    return { colour: alpha(colourOf(size, palette), Math.sqrt(share)), size: share };
  }

  return (
    <PaintedNetwork
      run={run}
      still={still}
      caption={`Responses ${situationOf(run, intervention)}`}
      nodes={nodes}
      edges={edges}
      paint={paint}
      colours={{ Set: palette.text, Up: palette.activation, Down: palette.inhibition }}
      sizes="Node size: change so far."
      clock={{ times, index }}
    />
  );
}

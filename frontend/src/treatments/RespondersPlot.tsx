import { useCallback } from "react";
import { factsOf, type Run } from "../api/runs";
import { Plot, type PlotProps } from "../figures/Plot";
import { useNodeAliases } from "../run/variables";
import type { Palette } from "../ui/palette";
import { respondersFigure } from "./figure";
import type { Responder } from "./responders";

const MOST_DRAWN = 22;
const ROW_HEIGHT = 15;

interface Props extends Pick<PlotProps, "onPick"> {
  run: Run;
  treatment: string;
  responders: Responder[];
  selected?: string | null;
}

/** The first responders, and the selected one. */
export function RespondersPlot({ run, treatment, responders: all, selected, onPick }: Props) {
  const aliases = useNodeAliases(run);
  const facts = factsOf(run);
  const draw = useCallback(
    (palette: Palette) => {
      const responders = all.filter((row, place) => place < MOST_DRAWN || row.target === selected);
      return respondersFigure(
        { treatment, responders, total: all.length, aliases, selected },
        facts,
        palette,
      );
    },
    [all, treatment, aliases, selected, facts],
  );
  const height = 100 + ROW_HEIGHT * Math.min(all.length + 2, MOST_DRAWN);
  return <Plot draw={draw} label={`Responders to ${treatment}`} height={height} onPick={onPick} />;
}

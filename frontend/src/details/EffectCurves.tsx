import { useCallback } from "react";
import { factsOf, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { effectsFigure } from "../figures/effects";
import { Plot, type PlotProps } from "../figures/Plot";
import { useNodeAliases } from "../run/variables";
import { useWindows } from "../treatments/useWindows";
import { withAlias } from "../ui/aliases";
import type { Palette } from "../ui/palette";
import { inSeries } from "./Captioned";

/** A target's fitted course in one series, and everything that adds up to it. */
export function useTarget(run: Run, name: string, series: string) {
  const where = [
    ["series", "eq", series],
    ["target", "eq", name],
  ] as const;
  return {
    fit: useRows(run.id, "fit", { where }).rows,
    effects: useRows(run.id, "effects", { where }).rows,
  };
}

interface Props extends Pick<PlotProps, "cursor" | "onPick"> {
  run: Run;
  name: string;
  series: string;
  cut: number;
}

export function EffectCurves({ run, name, series, cut, ...linked }: Props) {
  const { fit, effects } = useTarget(run, name, series);
  const windows = useWindows(run, series);
  const facts = factsOf(run);
  const aliases = useNodeAliases(run);
  const draw = useCallback(
    (palette: Palette) => effectsFigure({ fit, effects, cut, aliases, windows }, facts, palette),
    [fit, effects, cut, aliases, windows, facts],
  );
  // The legend takes a line for every two sources.
  const height = 330 + 10 * Math.min(12, new Set(effects.map((row) => row.source)).size);
  return (
    <Plot
      draw={draw}
      title={`What drives ${withAlias(name, aliases)}${inSeries(run, series)}`}
      label={`Effect curves of ${name}`}
      height={height}
      {...linked}
    />
  );
}

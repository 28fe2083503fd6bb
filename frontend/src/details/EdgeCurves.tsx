import { Title } from "@mantine/core";
import { useCallback } from "react";
import type { Edge } from "../api/rows";
import { factsOf, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { evidenceFigure, responseFunctionFigure } from "../figures/evidence";
import { Plot } from "../figures/Plot";
import { useCursor } from "../run/cursor";
import { useWindows } from "../treatments/useWindows";
import type { Palette } from "../ui/palette";
import { Hint } from "../ui/Section";
import { inSeries } from "./Captioned";
import { useTarget } from "./EffectCurves";

interface Props {
  run: Run;
  edge: Edge;
}

/** What a fitted model says of one edge. */
export function EdgeCurves({ run, edge, series, time }: Props & { series: string; time: number }) {
  const { source, target, rewiring_time: rewiring } = edge;
  const { onPick } = useCursor();
  const { fit, effects } = useTarget(run, target, series);
  const ofSeries = ["series", "eq", series] as const;
  const ofSource = useRows(run.id, "fit", { where: [ofSeries, ["target", "eq", source]] }).rows;
  const smoothed = useRows(run.id, "levels", {
    where: [ofSeries, ["kind", "eq", "variable"], ["name", "eq", source]],
  }).rows;
  const windows = useWindows(run, series);
  const facts = factsOf(run);
  const draw = useCallback(
    (palette: Palette) => {
      // The target responds to the source's smoothed course. A mere regulator has no other.
      const observed = new Map(ofSource.map((row) => [row.time, row.observed]));
      const points = smoothed.length
        ? smoothed.map(({ time, level }) => ({
            time,
            fitted: level,
            observed: observed.get(time) ?? null,
          }))
        : ofSource;
      const effect = effects.filter((row) => row.kind === "regulator" && row.source === source);
      const ends = { source: { name: source, points }, target: { name: target, points: fit } };
      return evidenceFigure({ ...ends, effect, windows, rewiring }, facts, palette);
    },
    [source, target, ofSource, smoothed, fit, effects, windows, rewiring, facts],
  );
  const label = `Courses of ${source} and ${target}`;
  return (
    <>
      <Plot
        draw={draw}
        label={label}
        title={label + inSeries(run, series)}
        height={270}
        cursor={time}
        onPick={onPick}
      />
      <ResponseFunction run={run} edge={edge} />
    </>
  );
}

function ResponseFunction({ run, edge: { source, target, rewiring_time: rewiring } }: Props) {
  const { rows } = useRows(run.id, "response_functions", {
    where: [
      ["source", "eq", source],
      ["target", "eq", target],
    ],
  });
  const facts = factsOf(run);
  const draw = useCallback(
    (palette: Palette) => responseFunctionFigure(rows, rewiring, facts, palette),
    [rows, rewiring, facts],
  );
  if (!rows.length)
    return <Hint>Only the leading edges have a response function, and this is not one.</Hint>;
  return (
    <>
      <div>
        <Title order={3}>Response function</Title>
        <Hint>
          How much faster or slower than usual {target} changes at each level of {source}, were the
          edge real.
          {facts.dynamics === "lotka-volterra" && " Between taxa it is taken to be a line."}
        </Hint>
      </div>
      <Plot draw={draw} label={`Response of ${target} to ${source}`} height={240} />
    </>
  );
}

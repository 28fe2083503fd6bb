import { useCallback } from "react";
import type { Edge } from "../api/rows";
import { factsOf, hasTable, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { evidenceFigure } from "../figures/evidence";
import { Plot } from "../figures/Plot";
import { useSeries } from "../run/SeriesPicker";
import type { Palette } from "../ui/palette";
import { Hint } from "../ui/Section";
import { inSeries } from "./Captioned";

interface Props {
  run: Run;
  edge: Edge;
}

/** What there is of an edge that has no effect curves. */
export function StaticEvidence(props: Props) {
  return (
    <>
      {hasTable(props.run, "states") && <States {...props} />}
      <Hint>
        For an effect curve and a response function, run “Infer the network” on these data.
      </Hint>
    </>
  );
}

function States({ run, edge: { source, target } }: Props) {
  const series = useSeries(run);
  const ofSeries = ["series", "eq", series] as const;
  const from = useRows(run.id, "states", { where: [ofSeries, ["variable", "eq", source]] }).rows;
  const to = useRows(run.id, "states", { where: [ofSeries, ["variable", "eq", target]] }).rows;
  const facts = factsOf(run);
  const draw = useCallback(
    (palette: Palette) => {
      const course = (name: string, rows: typeof from) => ({
        name,
        points: rows.map(({ time, state }) => ({ time, fitted: state, observed: null })),
      });
      const ends = { source: course(source, from), target: course(target, to) };
      return evidenceFigure({ ...ends, effect: [], windows: [] }, facts, palette);
    },
    [source, target, from, to, facts],
  );
  return (
    <Plot
      draw={draw}
      label={`Courses of ${source} and ${target}${inSeries(run, series)}`}
      height={220}
    />
  );
}

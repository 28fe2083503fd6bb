import { useCallback } from "react";
import { factsOf, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { importanceFigure } from "../figures/importance";
import { Plot } from "../figures/Plot";
import { useSelection } from "../run/selection";
import { useNodeAliases } from "../run/variables";
import type { Palette } from "../ui/palette";
import { Section } from "../ui/Section";
import { inSeries } from "./Captioned";
import { CENTRALITIES, useCentrality } from "./centrality";

/** The ranking beside the picture, across the whole course. */
export function ImportanceCourse({
  run,
  series,
  time,
}: {
  run: Run;
  series: string;
  time: number;
}) {
  const [{ node, also }, select] = useSelection();
  const [centrality] = useCentrality();
  const ofSeries = ["series", "eq", series] as const;
  const { rows } = useRows(run.id, "importance", {
    where: [ofSeries, [centrality, "ne", 0]],
    columns: ["time", "node", centrality],
  });
  const steps = useRows(run.id, "importance", {
    where: [ofSeries, ["rank", "eq", 1]],
    columns: ["time"],
  }).rows;
  const aliases = useNodeAliases(run);
  const unit = factsOf(run).time_unit;
  const measure = CENTRALITIES[centrality].label;
  const draw = useCallback(
    (palette: Palette) => {
      const values = rows.map((row) => ({ ...row, value: row[centrality] }));
      const times = steps.map((row) => row.time);
      const selected = node ? [node, ...also] : [];
      return importanceFigure({ rows: values, times, measure, unit, aliases, selected }, palette);
    },
    [rows, steps, centrality, measure, unit, aliases, node, also],
  );
  if (!rows.length) return null;
  return (
    <Section
      title={`${measure} over time`}
      hint="The leading nodes. Click a curve to go to that node and time."
    >
      <Plot
        draw={draw}
        label={`${measure} over time`}
        title={`${measure} over time${inSeries(run, series)}`}
        height={240}
        cursor={time}
        onPick={({ x, customdata }) =>
          select({ time: String(x), node: String(customdata), variable: null })
        }
      />
    </Section>
  );
}

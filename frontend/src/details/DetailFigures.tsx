import { useCallback } from "react";
import { factsOf, hasTable, type Run, thresholdOf } from "../api/runs";
import { useRows } from "../api/tables";
import { importanceFigure, MOST_LEADERS } from "../figures/importance";
import { Plot } from "../figures/Plot";
import { mainSeries } from "../run/SeriesPicker";
import { useNodeAliases } from "../run/variables";
import { RespondersPlot } from "../treatments/RespondersPlot";
import { useResponders } from "../treatments/useResponders";
import { useTreatments } from "../treatments/useWindows";
import { withAlias } from "../ui/aliases";
import type { Palette } from "../ui/palette";
import { Captioned, inSeries } from "./Captioned";
import { CENTRALITIES } from "./centrality";
import { EffectCurves } from "./EffectCurves";

const EDGES_READ = 12;
const MOST_TARGETS = 3;
const MOST_TREATMENTS = 6;

/**
 * The still figures of a fitted network. Beside the aliases, they read these slices, of the series
 * `facts.fullest_series` (for a treatment that it lacks, of the first that had it):
 * - `edges`: the first 12 rows, of which the first three targets are the leading ones;
 * - `fit` and `effects`: the rows of each leading target;
 * - `importance`: rank <= 6;
 * - `levels` and `pushes`: kind = input;
 * - `effects`: kind = input and confidence >= 0.5, for each of the first six treatments.
 */
export function DetailFigures({ run }: { run: Run }) {
  if (!hasTable(run, "effects")) return null;
  const series = mainSeries(run);
  return (
    <>
      <LeadingTargets run={run} series={series} />
      <Importance run={run} series={series} />
      <Treatments run={run} />
    </>
  );
}

function LeadingTargets({ run, series }: { run: Run; series: string }) {
  const { rows } = useRows(run.id, "edges", { limit: EDGES_READ });
  const aliases = useNodeAliases(run);
  return [...new Set(rows.map((row) => row.target))].slice(0, MOST_TARGETS).map((name) => (
    <Captioned
      key={name}
      title={`What drives ${withAlias(name, aliases)}`}
      caption={`Above: its course${inSeries(run, series)}, and the course that it would have taken had no regulator changed (the independent effect). Below: what each source adds to that, with 90% credible bands. A dashed source is weakly supported.`}
    >
      <EffectCurves run={run} name={name} series={series} cut={thresholdOf(run)} />
    </Captioned>
  ));
}

function Importance({ run, series }: { run: Run; series: string }) {
  const { rows } = useRows(run.id, "importance", {
    where: [
      ["series", "eq", series],
      ["rank", "le", MOST_LEADERS],
    ],
    columns: ["time", "node", "importance"],
  });
  const aliases = useNodeAliases(run);
  const unit = factsOf(run).time_unit;
  const { label: measure, meaning } = CENTRALITIES.importance;
  const draw = useCallback(
    (palette: Palette) => {
      const times = [...new Set(rows.map((row) => row.time))];
      const values = rows.map((row) => ({ ...row, value: row.importance }));
      return importanceFigure({ rows: values, times, measure, unit, aliases }, palette);
    },
    [rows, measure, unit, aliases],
  );
  if (!rows.some((row) => row.importance > 0)) return null;
  return (
    <Captioned
      title="Importance over time"
      caption={`The leading nodes${inSeries(run, series)}. ${meaning}`}
    >
      <Plot draw={draw} label="Importance over time" height={280} />
    </Captioned>
  );
}

function Treatments({ run }: { run: Run }) {
  const main = mainSeries(run);
  return useTreatments(run)
    .slice(0, MOST_TREATMENTS)
    .map(({ name, treated }) => (
      <Treatment
        key={name}
        run={run}
        name={name}
        series={treated.includes(main) ? main : (treated[0] ?? "")}
      />
    ));
}

function Treatment({ run, name, series }: { run: Run; name: string; series: string }) {
  const responders = useResponders(run, name, series);
  if (!responders.length) return null;
  return (
    <Captioned
      title={`Who responds to ${name}`}
      caption={`The largest direct effect of the treatment${inSeries(run, series)} on each variable that probably responds, with its 90% credible band.`}
    >
      <RespondersPlot run={run} treatment={name} responders={responders} />
    </Captioned>
  );
}

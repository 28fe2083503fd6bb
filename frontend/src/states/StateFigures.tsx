import { useCallback } from "react";
import { factsOf, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { inSeries } from "../details/Captioned";
import { type FiguresProps, Panels } from "../figures/Panels";
import { Plot } from "../figures/Plot";
import { useSeries } from "../run/SeriesPicker";
import { useAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import type { Palette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";
import { Likelihood, Stability } from "./Diagnostics";
import { BANDS, stateFigure } from "./figures";

export function StateFigures({ run, featured }: FiguresProps) {
  const aliases = useAliases(run);
  const series = useSeries(run);
  return (
    <>
      <Hint>
        The targets of the best edges{inSeries(run, series)}. {BANDS}
      </Hint>
      <Panels>
        {featured.map((name) => (
          <Section key={name} title={withAlias(name, aliases)}>
            <Course run={run} name={name} />
          </Section>
        ))}
        <Likelihood run={run} />
        <Stability run={run} />
      </Panels>
    </>
  );
}

export function Course({ run, name }: { run: Run; name: string }) {
  const series = useSeries(run);
  const where = [
    ["variable", "eq", name],
    ["series", "eq", series],
  ] as const;
  const observations = useRows(run.id, "observations", { where }).rows;
  const states = useRows(run.id, "states", { where }).rows;
  const forecasts = useRows(run.id, "forecasts", { where }).rows;
  const unit = factsOf(run).time_unit;
  const title = `State and forecast of ${withAlias(name, useAliases(run))}${inSeries(run, series)}`;
  const draw = useCallback(
    (palette: Palette) => stateFigure({ observations, states, forecasts }, unit, palette),
    [observations, states, forecasts, unit],
  );
  return <Plot draw={draw} label={`State and forecast of ${name}`} title={title} height={230} />;
}

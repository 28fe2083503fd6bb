import { useCallback } from "react";
import { factsOf, type Run } from "../api/runs";
import { inSeries } from "../details/Captioned";
import { Plot } from "../figures/Plot";
import { useSeries } from "../run/SeriesPicker";
import { useNodeAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import type { Palette } from "../ui/palette";
import { Section } from "../ui/Section";
import { projectionFigure } from "./figures";
import type { Projection } from "./rows";

export function ForecastPanel(props: {
  run: Run;
  name: string;
  course: Projection[];
  tall: boolean;
}) {
  const { run, name, course, tall } = props;
  const unit = factsOf(run).time_unit;
  const draw = useCallback(
    (palette: Palette) => projectionFigure(course, unit, palette),
    [course, unit],
  );
  const hint = course.some((row) => row.extrapolated) && "It leaves its observed range.";
  const known = withAlias(name, useNodeAliases(run));
  const title = `Forecast of ${known}${inSeries(run, useSeries(run))}`;
  return (
    <Section title={known} hint={hint}>
      <Plot draw={draw} label={`Forecast of ${name}`} title={title} height={tall ? 420 : 185} />
    </Section>
  );
}

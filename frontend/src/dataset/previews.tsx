import { Alert } from "@mantine/core";
import { useMemo } from "react";
import type { Dataset } from "../api/uploads";
import { designFigure, MOST_NAMED } from "../figures/design";
import { heatmapFigure } from "../figures/heatmap";
import { Plot } from "../figures/Plot";
import { count } from "../ui/format";
import { usePalette } from "../ui/palette";
import { Section } from "../ui/Section";

export function Design({ dataset: { series, time_unit } }: { dataset: Dataset }) {
  const palette = usePalette();
  const figure = useMemo(
    () => designFigure(series, time_unit, palette),
    [series, time_unit, palette],
  );
  if (!series.length) {
    return (
      <Alert color="yellow" title="The file does not say when its samples were taken">
        Put times in the header or in a time column, or add the file again with a sample sheet.
      </Alert>
    );
  }
  const replicates = series.flatMap((one) => one.replicates);
  const most = replicates.reduce((a, b) => Math.max(a, b));
  const hint = `A row is a series: one subject or condition followed over time.${most > 1 ? ` Each dot holds up to ${most} replicates.` : ""}`;
  return (
    <Section title="When samples were taken" hint={hint}>
      <Plot
        figure={figure}
        label="Series by time"
        height={series.length > MOST_NAMED ? 220 : 62 + 16 * series.length}
      />
    </Section>
  );
}

export function Heatmap({ dataset: { heatmap, variables, samples } }: { dataset: Dataset }) {
  const palette = usePalette();
  const figure = useMemo(() => heatmapFigure(heatmap, palette), [heatmap, palette]);
  const part = (shown: number, all: number, noun: string) =>
    `${shown < all ? `${shown} of` : "all"} ${count(all, noun)}`;
  const hint = `Showing ${part(heatmap.variables.length, variables, "variable")} and ${part(heatmap.samples.length, samples, "sample")}. Colour is standard deviations from each row's mean; grey is missing.`;
  const height = Math.min(380, 120 + 16 * heatmap.variables.length);
  return (
    <Section title="A look at the values" hint={hint}>
      <Plot figure={figure} label="Heat map" height={height} />
    </Section>
  );
}

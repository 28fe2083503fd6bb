import { Text } from "@mantine/core";
import { useCallback } from "react";
import type { Dataset } from "../api/uploads";
import { heatmapFigure } from "../figures/heatmap";
import { histogramFigure } from "../figures/histogram";
import { Plot } from "../figures/Plot";
import { Refused } from "../forms/Refused";
import { count, listed, rounded } from "../ui/format";
import type { Palette } from "../ui/palette";
import { Hint, Section, Sentences } from "../ui/Section";
import { ReadingOption, withAutomatic } from "./corrections";
import { useCorrection } from "./useCorrection";

const KINDS = {
  counts: "Raw counts",
  abundances: "Linear abundances",
  proportions: "Proportions",
  ratios: "Ratios",
  log: "Log values",
  other: "Other values",
};

export function Values({ dataset }: { dataset: Dataset }) {
  const { kind, reason, preparation, histogram } = dataset.values;
  const draw = useCallback((palette: Palette) => histogramFigure(histogram, palette), [histogram]);
  const correction = useCorrection(dataset.id);
  return (
    <Section title="What the values are">
      <ReadingOption
        dataset={dataset}
        correction={correction}
        option="values"
        label="Kind of values"
        choices={withAutomatic(KINDS, dataset.reading.values, kind === "auto" ? "other" : kind)}
      />
      <Refused title="They cannot be read that way" attempt={correction} />
      <Hint>{reason}</Hint>
      <Plot draw={draw} label="Histogram" height={120} />
      <Text size="xs" fw={600}>
        How they are prepared
      </Text>
      <Sentences items={preparation.length ? preparation : ["They are used as they are."]} />
    </Section>
  );
}

export function Heatmap({ dataset }: { dataset: Dataset }) {
  const { heatmap, variables, samples } = dataset;
  const draw = useCallback((palette: Palette) => heatmapFigure(heatmap, palette), [heatmap]);
  const part = (shown: number, all: number, noun: string) =>
    `${shown < all ? `${shown} of` : "all"} ${count(all, noun)}`;
  const hint = `Showing ${part(heatmap.variables.length, variables, "variable")} and ${part(heatmap.samples.length, samples, "sample")}, as prepared. Colour is standard deviations from each row's mean; grey is missing.`;
  const height = Math.min(380, 120 + 16 * heatmap.variables.length);
  return (
    <Section title="A look at the values" hint={hint}>
      <Plot draw={draw} label="Heat map" height={height} />
      <Gaps dataset={dataset} />
    </Section>
  );
}

function Gaps({ dataset: { missing, variables, samples, sheet } }: { dataset: Dataset }) {
  if (!missing) return null;
  const worst = sheet
    .filter((row) => row.include && row.missing)
    .sort((a, b) => (b.missing ?? 0) - (a.missing ?? 0))
    .map((row) => `${row.sample} (${row.missing})`);
  const share = rounded((100 * missing) / (variables * samples), 2);
  return (
    <Hint>
      {count(missing, "value is", "values are")} missing ({share}%), in {listed(worst)}. Gaps stay
      gaps: the models skip them.
    </Hint>
  );
}

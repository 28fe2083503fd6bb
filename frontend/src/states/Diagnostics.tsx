import { useCallback } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Plot } from "../figures/Plot";
import { rounded } from "../ui/format";
import type { Palette } from "../ui/palette";
import { Section } from "../ui/Section";
import { CIRCLE, likelihoodFigure, ROUNDS, stabilityFigure } from "./figures";
import { stateFactsOf } from "./rows";

const HEIGHT = 160;

export function Likelihood({ run }: { run: Run }) {
  const { rows } = useRows(run.id, "likelihood");
  const draw = useCallback((palette: Palette) => likelihoodFigure(rows, palette), [rows]);
  const bic = stateFactsOf(run).bic?.toFixed(0);
  return (
    <Section title="Fit" hint={`${ROUNDS} BIC ${bic}.`}>
      <Plot draw={draw} label="Log-likelihood in each iteration" height={HEIGHT} />
    </Section>
  );
}

export function Stability({ run }: { run: Run }) {
  const { rows } = useRows(run.id, "eigenvalues");
  const draw = useCallback((palette: Palette) => stabilityFigure(rows, palette), [rows]);
  const radius = stateFactsOf(run).spectral_radius ?? 0;
  return (
    <Section
      title={radius < 1 ? "Stable" : "Unstable"}
      hint={`${CIRCLE} The largest has size ${rounded(radius)}.`}
    >
      <Plot draw={draw} label="Eigenvalues" height={HEIGHT} />
    </Section>
  );
}

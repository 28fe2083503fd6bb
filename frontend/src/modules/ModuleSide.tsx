import { useCallback } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { AskEnrichment } from "../enrichment/AskEnrichment";
import { bicFigure } from "../figures/bic";
import { Plot } from "../figures/Plot";
import { Found, Warnings } from "../run/Findings";
import { useSeries } from "../run/SeriesPicker";
import { moduleName, useSelection } from "../run/selection";
import type { Palette } from "../ui/palette";
import { Section } from "../ui/Section";
import { ModulePanel, SetAsidePanel } from "./ModulePanel";
import { useModules } from "./useModules";

export const SET_ASIDE = moduleName(0);

/** The selected module, or else what concerns them all. */
export function ModuleSide({ run }: { run: Run }) {
  const [{ node }] = useSelection();
  const series = useSeries(run);
  const open = useModules(run, series).find(({ module }) => moduleName(module) === node);
  if (open) return <ModulePanel run={run} series={series} {...open} />;
  if (node === SET_ASIDE) return <SetAsidePanel run={run} />;
  return (
    <>
      <Warnings run={run} />
      <BicCurve run={run} />
      <AskEnrichment run={run} />
      <Found run={run} />
    </>
  );
}

function BicCurve({ run }: { run: Run }) {
  const { rows } = useRows(run.id, "bic");
  const draw = useCallback((palette: Palette) => bicFigure(rows, palette), [rows]);
  return (
    <Section
      title="How many modules?"
      hint="BIC weighs how well each number of modules fits against its complexity. The ring marks the choice."
    >
      <Plot draw={draw} label="BIC curve" height={210} />
    </Section>
  );
}

import { useCallback, useMemo } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Plot } from "../figures/Plot";
import type { Palette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";
import { enrichmentFigure, leading } from "./figures";
import { enriched } from "./terms";

export function EnrichmentFigures({ run }: { run: Run }) {
  const { rows } = useRows(run.id, "enrichment", {
    ...enriched(run),
    columns: ["module", "set", "fold", "overlap", "q_value"],
  });
  const bars = useMemo(() => leading(rows), [rows]);
  const draw = useCallback((palette: Palette) => enrichmentFigure(bars, palette), [bars]);
  if (!bars.length) return <Hint>Nothing is enriched.</Hint>;
  return (
    <Section title="The best sets of each group">
      <Plot draw={draw} label="Enriched sets" height={Math.max(120, 60 + 16 * bars.length)} />
    </Section>
  );
}

import { useCallback } from "react";
import { hasTable, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Plot } from "../figures/Plot";
import type { Palette } from "../ui/palette";
import { Section } from "../ui/Section";
import { Candidates } from "./Candidates";
import { differencesFigure, simulatedFigure, WALKED } from "./figures";
import { MatchedShape, Shape } from "./Shape";

export function MechanismFigures({ run }: { run: Run }) {
  return (
    <>
      <Candidates mechanisms={useRows(run.id, "mechanisms").rows} />
      <Simulated run={run} />
      <Shape run={run} still />
    </>
  );
}

export function ComparisonFigures({ run }: { run: Run }) {
  return (
    <>
      <MatchedShape run={run} still />
      {hasTable(run, "differences") && <Differences run={run} />}
    </>
  );
}

export function Simulated({ run }: { run: Run }) {
  const { rows } = useRows(run.id, "simulated");
  const mechanisms = useRows(run.id, "mechanisms").rows;
  const draw = useCallback(
    (palette: Palette) => simulatedFigure(rows, mechanisms, palette),
    [rows, mechanisms],
  );
  return (
    <Section
      title="Among simulated networks"
      hint="Each mark is a network of this size. The axes are those that best tell them apart; the p-values look at more than these two."
    >
      <Plot draw={draw} label="This network among simulated ones" height={360} />
    </Section>
  );
}

export function Differences({ run }: { run: Run }) {
  const { rows } = useRows(run.id, "differences");
  const draw = useCallback((palette: Palette) => differencesFigure(rows, palette), [rows]);
  return (
    <Section title="Where they differ" hint={WALKED}>
      <Plot draw={draw} label="Difference by property" height={60 + 16 * rows.length} />
    </Section>
  );
}

import type { ReactNode } from "react";
import { useCallback } from "react";
import { factsOf, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Plot } from "../figures/Plot";
import { useNodeAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { rounded } from "../ui/format";
import type { Palette } from "../ui/palette";
import { Section } from "../ui/Section";
import { responseFigure } from "./figures";
import { situationOf } from "./situation";

interface Props {
  run: Run;
  intervention: string;
  node: string;
  aside?: ReactNode;
}

/** One variable with and without an intervention. */
export function ResponsePanel({ run, intervention, node, aside }: Props) {
  const where = [
    ["intervention", "eq", intervention],
    ["variable", "eq", node],
  ] as const;
  const { rows } = useRows(run.id, "response_courses", { where });
  const [end] = useRows(run.id, "responses", { where }).rows;
  const unit = factsOf(run).time_unit;
  const draw = useCallback((palette: Palette) => responseFigure(rows, unit, palette), [rows, unit]);
  const hint = end?.peak
    ? `At the end it differs by ${rounded(end.change, 2)} (90% band: ${rounded(end.low, 2)} to ` +
      `${rounded(end.high, 2)}).${end.extrapolated ? " It leaves its observed range." : ""}`
    : "It is not predicted to move.";
  const known = withAlias(node, useNodeAliases(run));
  const title = `Response of ${known} ${situationOf(run, intervention)}`;
  return (
    <Section title={known} hint={hint} aside={aside}>
      {rows.length > 0 && (
        <Plot draw={draw} label={`Response of ${node}`} title={title} height={220} />
      )}
    </Section>
  );
}

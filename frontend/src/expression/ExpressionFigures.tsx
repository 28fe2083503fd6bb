import { useCallback } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { type FiguresProps, Panels } from "../figures/Panels";
import { Plot } from "../figures/Plot";
import { useAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import type { Palette } from "../ui/palette";
import { Section } from "../ui/Section";
import { agreementFigure, comparisonFigure } from "./figures";
import { MODELS, type Model } from "./rows";
import { TreePicture } from "./TreePicture";

interface Target {
  run: Run;
  name: string;
}

export function ExpressionFigures({ run, featured }: FiguresProps) {
  const aliases = useAliases(run);
  return (
    <>
      <Section title="Does this network explain the data?">
        <AgainstRandom run={run} />
      </Section>
      {featured.map((name) => (
        <Panels key={name}>
          <Section title={withAlias(name, aliases)} hint={heldOut("gaussian")}>
            <Agreement run={run} name={name} model="gaussian" />
          </Section>
          <Tree run={run} name={name} />
        </Panels>
      ))}
    </>
  );
}

export function heldOut(model: Model): string {
  return `${MODELS[model]} model, on samples that it had not seen.`;
}

export function AgainstRandom({ run }: { run: Run }) {
  const { rows } = useRows(run.id, "network_scores");
  const accuracy = useRows(run.id, "accuracy", { columns: ["model", "r2_past"] }).rows;
  const draw = useCallback(
    (palette: Palette) => comparisonFigure(rows, accuracy, palette),
    [rows, accuracy],
  );
  return <Plot draw={draw} label="The network beside random ones" height={115} />;
}

export function Agreement({ run, name, model }: Target & { model: Model }) {
  const { rows } = useRows(run.id, "held_out", { where: [["target", "eq", name]] });
  const draw = useCallback(
    (palette: Palette) => agreementFigure(rows, model, palette),
    [rows, model],
  );
  return <Plot draw={draw} label={`Predicted against observed for ${name}`} height={190} />;
}

export function Tree({ run, name }: Target) {
  const nodes = useRows(run.id, "trees", { where: [["target", "eq", name]] }).rows;
  if (!nodes.length) return null;
  const hint =
    nodes.length > 1
      ? "Follow the answers to the predicted value."
      : "No question about a regulator helps, so it predicts the mean.";
  return (
    <Section title="Regression tree" hint={hint}>
      <TreePicture nodes={nodes} label={`Regression tree of ${name}`} />
    </Section>
  );
}

import { Anchor, CloseButton, Text } from "@mantine/core";
import { useCallback } from "react";
import type { Node } from "../api/rows";
import { factsOf, type Run, thresholdOf } from "../api/runs";
import { useRows } from "../api/tables";
import { SpreadFromNode } from "../diffusion/SpreadFromNode";
import { effectsFigure } from "../figures/effects";
import { Plot } from "../figures/Plot";
import { isDrawable } from "../network/graph";
import { LookCloser } from "../run/LookCloser";
import { useSelection } from "../run/selection";
import { useNodeAliases, useReason } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { Folded } from "../ui/Folded";
import { count } from "../ui/format";
import type { Palette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";
import { AskOfNode } from "../whatif/Ask";
import { EdgeTable } from "./EdgeTable";
import { PushTable } from "./PushTable";

interface Props {
  run: Run;
  name: string;
  series: string;
  time: number;
  /** The least confidence of the edges in the picture. */
  cut: number;
}

/** One node: its effect curves, what reaches it, and the edges that leave it. */
export function NodePanel(props: Props) {
  const { run, name } = props;
  const [, select] = useSelection();
  const [node] = useRows(run.id, "nodes", { where: [["node", "eq", name]] }).rows;
  const close = <CloseButton aria-label="Close" onClick={() => select({ node: null })} />;
  const title = withAlias(name, useNodeAliases(run));
  const ofVariable = useReason(run, name);
  const reason = node ? node.reason : ofVariable;
  if (reason) {
    return (
      <Section title={title} aside={close}>
        <Text size="sm">Set aside: {reason}.</Text>
      </Section>
    );
  }
  const focus = factsOf(run).level === "modules" ? { module: name } : { around: name };
  const closer = run.parameters.around !== name && <LookCloser run={run} focus={focus} />;
  return (
    <>
      {node ? (
        <>
          <Section title={`What drives ${title}`} hint={<About node={node} />} aside={close}>
            <AskOfNode run={run} node={name} />
            <EffectCurves {...props} />
            <Folded label="How to read these curves">
              <Hint>
                The independent effect is the course that {name} would have taken had every
                regulator stayed at its starting level. Adding the lower curves to it gives the
                fitted curve. Shading is the 90% credible band, and a dashed regulator is weakly
                supported. Click a name in the legend to show or hide its curve.
              </Hint>
            </Folded>
            <SpreadFromNode run={run} node={name} />
            {closer}
          </Section>
          <Edges run={run} name={name} end="target" title="Its regulators" />
          <PushTable run={run} name={name} />
        </>
      ) : (
        <Section title={title} aside={close}>
          <Text size="sm">
            In this run {name} is at most a possible regulator. What drives it was not fitted, so it
            has no effect curves.
          </Text>
          <AskOfNode run={run} node={name} />
          <SpreadFromNode run={run} node={name} />
          {closer}
        </Section>
      )}
      <Edges run={run} name={name} end="source" title="Its targets" />
    </>
  );
}

function About({ node: { r2, size } }: { node: Node }) {
  const [, select] = useSelection();
  return (
    <>
      {r2 !== null && `The fit explains ${Math.round(100 * Math.max(0, r2))}% of its variation. `}
      {size !== null && (
        <Anchor component="button" inherit onClick={() => select({ tab: "modules" })}>
          See its {count(size, "member")}
        </Anchor>
      )}
    </>
  );
}

function EffectCurves({ run, name, series, time, cut }: Props) {
  const where = [
    ["series", "eq", series],
    ["target", "eq", name],
  ] as const;
  const fit = useRows(run.id, "fit", { where }).rows;
  const effects = useRows(run.id, "effects", { where }).rows;
  const facts = factsOf(run);
  const aliases = useNodeAliases(run);
  const draw = useCallback(
    (palette: Palette) => effectsFigure({ fit, effects, cut, aliases }, facts, palette),
    [fit, effects, cut, aliases, facts],
  );
  return <Plot draw={draw} cursor={time} label={`Effect curves of ${name}`} height={390} />;
}

interface EdgesProps {
  run: Run;
  name: string;
  end: "source" | "target";
  title: string;
}

function Edges({ run, name, end, title }: EdgesProps) {
  const { rows } = useRows(run.id, "edges", { where: [[end, "eq", name]] });
  const edges = rows.filter((edge) => isDrawable(edge, thresholdOf(run)));
  const hint = edges[0]?.sampling_error !== undefined && "± is the sampling error.";
  return (
    <Section title={title} hint={hint}>
      <EdgeTable run={run} edges={edges} />
    </Section>
  );
}

import { Anchor, CloseButton, Text } from "@mantine/core";
import { useMemo } from "react";
import { factsOf, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { effectsFigure, withCursor } from "../figures/effects";
import { Plot } from "../figures/Plot";
import { useSelection } from "../run/selection";
import { count } from "../ui/format";
import { usePalette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";
import { EdgeTable } from "./EdgeTable";

interface Props {
  run: Run;
  name: string;
  series: string;
  time: number;
}

/** One node: its effect curves, and the edges that reach and leave it. */
export function NodePanel(props: Props) {
  const { run, name } = props;
  const [, select] = useSelection();
  const [node] = useRows(run.id, "nodes", { where: [["node", "eq", name]] }).rows;
  const close = <CloseButton aria-label="Close" onClick={() => select({ node: null })} />;
  if (!node || node.reason) {
    return (
      <Section title={name} aside={close}>
        <Text size="sm">{node ? `Set aside: ${node.reason}.` : "This is not in the network."}</Text>
      </Section>
    );
  }
  const hint = (
    <>
      {node.r2 !== null &&
        `The fit explains ${Math.round(100 * Math.max(0, node.r2))}% of its variation. `}
      {node.size !== null && (
        <Anchor component="button" inherit onClick={() => select({ tab: "modules" })}>
          See its {count(node.size, "member")}
        </Anchor>
      )}
    </>
  );
  return (
    <>
      <Section title={`What drives ${name}`} hint={hint} aside={close}>
        <EffectCurves {...props} />
        <Hint>
          The independent effect is the course that {name} would have taken had every regulator
          stayed at its starting level. Adding the lower curves to it gives the fitted curve. A
          dashed regulator is weakly supported.
        </Hint>
      </Section>
      <Edges key={`in ${name}`} run={run} name={name} end="target" title="Its regulators" />
      <Edges key={`out ${name}`} run={run} name={name} end="source" title="Its targets" />
    </>
  );
}

function EffectCurves({ run, name, series, time }: Props) {
  const palette = usePalette();
  const where = [
    ["series", "eq", series],
    ["target", "eq", name],
  ] as const;
  const fit = useRows(run.id, "fit", { where }).rows;
  const effects = useRows(run.id, "effects", { where }).rows;
  const facts = factsOf(run);
  const curves = useMemo(
    () => effectsFigure(fit, effects, facts, palette),
    [fit, effects, facts, palette],
  );
  const figure = useMemo(() => withCursor(curves, time, palette), [curves, time, palette]);
  return <Plot figure={figure} label={`Effect curves of ${name}`} height={410} />;
}

interface EdgesProps {
  run: Run;
  name: string;
  end: "source" | "target";
  title: string;
}

function Edges({ run, name, end, title }: EdgesProps) {
  const { rows } = useRows(run.id, "edges", {
    where: [
      [end, "eq", name],
      ["drawn", "eq", true],
    ],
  });
  return (
    <Section title={title}>
      <EdgeTable edges={rows} />
    </Section>
  );
}

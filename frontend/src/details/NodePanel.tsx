import { Anchor, Text } from "@mantine/core";
import type { Node } from "../api/rows";
import { factsOf, type Run, thresholdOf } from "../api/runs";
import { useRows } from "../api/tables";
import { isDrawable } from "../network/graph";
import { confidenceName } from "../network/wording";
import { useCursor } from "../run/cursor";
import { useSelection } from "../run/selection";
import { useNodeAliases, useReason } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { Folded } from "../ui/Folded";
import { count, shortened, timeLabel } from "../ui/format";
import { Hint, Section } from "../ui/Section";
import { Close } from "./Close";
import { leadingDrivers } from "./drivers";
import { EdgeTable } from "./EdgeTable";
import { EffectCurves, useTarget } from "./EffectCurves";
import { NodeSteps } from "./NextSteps";
import { PushTable } from "./PushTable";

interface Props {
  run: Run;
  name: string;
  series: string;
  time?: number;
  /** The least confidence of the edges in the picture. */
  cut?: number;
}

/** One node: its effect curves, what reaches it, and the edges that leave it. */
export function NodePanel({ run, name, series, time, cut = thresholdOf(run) }: Props) {
  const { onPick } = useCursor();
  const [node] = useRows(run.id, "nodes", { where: [["node", "eq", name]] }).rows;
  const title = withAlias(name, useNodeAliases(run));
  const ofVariable = useReason(run, name);
  const reason = node ? node.reason : ofVariable;
  if (reason) {
    return (
      <Section title={title} aside={<Close />}>
        <Text size="sm">Set aside: {reason}.</Text>
      </Section>
    );
  }
  return (
    <>
      {node ? (
        <Section title={`What drives ${title}`} hint={<About node={node} />} aside={<Close />}>
          <Drivers run={run} name={name} series={series} />
          <EffectCurves
            run={run}
            name={name}
            series={series}
            cut={cut}
            cursor={time}
            onPick={onPick}
          />
          <Folded label="How to read these curves">
            <Hint>
              The independent effect is the course that {name} would have taken had every regulator
              stayed at its starting level. Adding the lower curves to it gives the fitted curve.
              Shading is the 90% credible band, and a dashed source is weakly supported. Click a
              curve to go to that time, or a name in the legend to show or hide its curve.
            </Hint>
          </Folded>
        </Section>
      ) : (
        <Section title={title} aside={<Close />}>
          <Text size="sm">
            In this run {name} is at most a possible regulator. What drives it was not fitted, so it
            has no effect curves.
          </Text>
        </Section>
      )}
      <NodeSteps run={run} nodes={[name]} cut={cut} />
      {node && <Edges run={run} name={name} end="target" title="Its regulators" />}
      <PushTable run={run} name={name} />
      <Edges run={run} name={name} end="source" title="Its targets" />
    </>
  );
}

function About({ node: { r2, size } }: { node: Node }) {
  const [{ variable }, select] = useSelection();
  return (
    <>
      {r2 !== null && `The fit explains ${Math.round(100 * Math.max(0, r2))}% of its variation. `}
      {size !== null && (
        <Anchor component="button" inherit onClick={() => select({ tab: "modules" })}>
          See its {count(size, "member")}
          {variable && `, with ${shortened(variable, 22)}`}
        </Anchor>
      )}
    </>
  );
}

/** The curves in a line or two: what moves the node most, which way, and when. */
function Drivers({ run, name, series }: Props) {
  const [, select] = useSelection();
  const facts = factsOf(run);
  const aliases = useNodeAliases(run);
  return (
    <div>
      {leadingDrivers(useTarget(run, name, series).effects).map(
        ({ kind, source, effect, weight, time, confidence }) => (
          <Text key={kind + source} size="xs">
            {(confidence ?? 1) < thresholdOf(run) ? "Perhaps pushed" : "Pushed"}{" "}
            {effect > 0 ? "up" : "down"} by {(weight ?? 0) * effect < 0 && "a fall in "}
            <b>{shortened(withAlias(source, aliases), 32)}</b>, most at{" "}
            <Anchor component="button" inherit onClick={() => select({ time: String(time) })}>
              {facts.time_unit ? "" : "time "}
              {timeLabel(time, facts.time_unit)}
            </Anchor>
            {confidence !== null &&
              ` (${confidenceName(facts).toLowerCase()} ${confidence.toFixed(2)})`}
          </Text>
        ),
      )}
    </div>
  );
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

import { Anchor, CloseButton, Text } from "@mantine/core";
import { useMemo } from "react";
import { hasTable, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { moduleName, useSelection } from "../run/selection";
import { count } from "../ui/format";
import { Section } from "../ui/Section";
import { Members } from "./Members";
import { ModulePlot, type ModuleProps } from "./ModuleCard";

export function ModulePanel({ series, ...props }: ModuleProps & { series: string }) {
  const { run, module, size, data } = props;
  const [{ variable }, select] = useSelection();
  const highlighted = useRows(run.id, "profiles", {
    where: [
      ["series", "eq", series],
      ["variable", "eq", variable ?? ""],
    ],
  }).rows;
  const withHighlight = useMemo(() => ({ ...data, highlighted }), [data, highlighted]);
  const hint = (
    <>
      {count(size, "member")}.{" "}
      {hasTable(run, "effects") && (
        <Anchor component="button" inherit onClick={() => select({ tab: "network" })}>
          See what drives it
        </Anchor>
      )}
    </>
  );
  return (
    <Section title={`Module ${moduleName(module)}`} hint={hint} aside={<Close />}>
      {variable && <Variable run={run} name={variable} drawn={highlighted.length > 0} />}
      <ModulePlot {...props} data={withHighlight} height={190} />
      <Members run={run} module={module} />
    </Section>
  );
}

export function SetAsidePanel({ run }: { run: Run }) {
  const [{ variable }] = useSelection();
  return (
    <Section title="Set aside" hint="These variables are in no module." aside={<Close />}>
      {variable && <Variable run={run} name={variable} />}
      <Members run={run} module={0} />
    </Section>
  );
}

function Close() {
  const [, select] = useSelection();
  return <CloseButton aria-label="Close" onClick={() => select({ node: null, variable: null })} />;
}

/** Where one variable belongs, and how surely. */
function Variable({ run, name, drawn }: { run: Run; name: string; drawn?: boolean }) {
  const where = [["variable", "eq", name]] as const;
  const [assigned] = useRows(run.id, "modules", { where }).rows;
  const chances = useRows(run.id, "memberships", { where })
    .rows.toSorted((a, b) => (b.probability ?? 0) - (a.probability ?? 0))
    .map((row) => `${moduleName(row.module)} with probability ${row.probability?.toFixed(2)}`);
  if (!assigned) return null;
  return (
    <Text size="sm">
      <b>{name}</b>{" "}
      {assigned.reason
        ? `was set aside: ${assigned.reason}.`
        : `belongs to ${chances.join(", or to ")}. ${drawn ? "Its curve is the one with dots." : "Curves are kept only for a module's most typical members."}`}
    </Text>
  );
}

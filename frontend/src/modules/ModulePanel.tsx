import { Anchor, CloseButton, Stack, Text } from "@mantine/core";
import { useMemo } from "react";
import { hasTable, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { TermTable } from "../enrichment/TermTable";
import { useModuleTerms } from "../enrichment/terms";
import { LookCloser } from "../run/LookCloser";
import { moduleName, useSelection } from "../run/selection";
import { useAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { count } from "../ui/format";
import { Hint, Section } from "../ui/Section";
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
  const terms = useModuleTerms(run)?.get(moduleName(module));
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
      {size > 1 && <LookCloser run={run} focus={{ module: moduleName(module) }} />}
      <ModulePlot {...props} data={withHighlight} height={190} />
      {terms && <TermTable terms={terms} />}
      {/* Of one height, so that the list below stays put when a member is clicked. */}
      <Stack key={variable} gap={6} mih={78} justify="center">
        {variable ? (
          <>
            <Variable run={run} name={variable} drawn={highlighted.length > 0} />
            <LookCloser run={run} focus={{ around: variable }} />
          </>
        ) : (
          <Hint>Click a member to see its own curve, or to find the network around it.</Hint>
        )}
      </Stack>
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
  const aliases = useAliases(run);
  if (!assigned) return null;
  return (
    <Text size="sm">
      <b>{withAlias(name, aliases)}</b>{" "}
      {assigned.reason
        ? `was set aside: ${assigned.reason}.`
        : `belongs to ${chances.join(", or to ")}. ${drawn ? "Its curve is the one with dots." : "Curves are kept only for a module's most typical members."}`}
    </Text>
  );
}

import { Stack, Text } from "@mantine/core";
import { IconGridDots, IconTopologyStar3 } from "@tabler/icons-react";
import { useMemo } from "react";
import { isGuest } from "../api/guest";
import { hasTable, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Close } from "../details/Close";
import { TermTable } from "../enrichment/TermTable";
import { useModuleTerms } from "../enrichment/terms";
import { LookCloser } from "../run/LookCloser";
import { Step, Steps } from "../run/StartButton";
import { moduleName, useSelection } from "../run/selection";
import { useAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { count } from "../ui/format";
import { Hint, Section } from "../ui/Section";
import { Members } from "./Members";
import { ModulePlot, type ModuleProps } from "./ModuleCard";

export function ModulePanel({ series, ...props }: ModuleProps & { series: string }) {
  const { run, module, size, data } = props;
  const [{ variable, tab }, select] = useSelection();
  const highlighted = useRows(run.id, "profiles", {
    where: [
      ["series", "eq", series],
      ["variable", "eq", variable ?? ""],
    ],
  }).rows;
  const withHighlight = useMemo(() => ({ ...data, highlighted }), [data, highlighted]);
  const terms = useModuleTerms(run)?.get(moduleName(module));
  const name = moduleName(module);
  return (
    <Section title={`Module ${name}`} hint={count(size, "member")} aside={<Close />}>
      <ModulePlot {...props} data={withHighlight} height={200} />
      {/* Of one height, so that the list below stays put when a member is clicked. */}
      <Stack key={variable} gap={4} mih={112}>
        {variable ? (
          <Variable run={run} name={variable} />
        ) : (
          <Hint>
            Click a member to see its own curve{!isGuest() && ", or to find the network around it"}.
          </Hint>
        )}
        <Steps>
          {hasTable(run, "effects") && (
            <Step
              Icon={IconTopologyStar3}
              label="See what drives it"
              onClick={() => select({ tab: "network" })}
            />
          )}
          {tab !== "heat_map" && (
            <Step
              Icon={IconGridDots}
              label="See it in the heat map"
              onClick={() => select({ tab: "heat_map" })}
            />
          )}
          {size > 1 && <LookCloser run={run} focus={{ module: name }} />}
          {variable && <LookCloser run={run} focus={{ around: variable }} />}
        </Steps>
      </Stack>
      {terms && <TermTable terms={terms} />}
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

/** Where one variable belongs, and how surely. */
function Variable({ run, name }: { run: Run; name: string }) {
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
        : `belongs to ${chances.join(", or to ")}.`}
    </Text>
  );
}

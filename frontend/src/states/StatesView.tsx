import { Group, Select, SimpleGrid, Text } from "@mantine/core";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Findings } from "../run/Findings";
import { SeriesPicker, useSeries } from "../run/SeriesPicker";
import { useSelection } from "../run/selection";
import { useAliases, useReason } from "../run/variables";
import { Workspace } from "../run/Workspace";
import { withAlias } from "../ui/aliases";
import { Section } from "../ui/Section";
import { Likelihood, Stability } from "./Diagnostics";
import { BANDS } from "./figures";
import { Sources } from "./Sources";
import { Course } from "./StateFigures";

/** One variable's smoothed state and forecast, and how the whole model fits. */
export function StatesView({ run }: { run: Run }) {
  const [{ variable, node }, select] = useSelection();
  const aliases = useAliases(run);
  const series = useSeries(run);
  const fitted = useRows(run.id, "terms", {
    where: [["series", "eq", series]],
    columns: ["variable"],
  }).rows.map((row) => row.variable);
  const [best] = useRows(run.id, "edges", { limit: 1 }).rows;
  const name = variable ?? node ?? best?.target ?? fitted[0] ?? "";
  const reason = useReason(run, name);
  const isFitted = fitted.includes(name);
  const pickers = (
    <Group gap="xs" wrap="nowrap">
      <SeriesPicker run={run} />
      <Select
        size="xs"
        w={170}
        aria-label="Variable"
        searchable
        limit={100}
        allowDeselect={false}
        data={fitted.map((value) => ({ value, label: withAlias(value, aliases) }))}
        value={isFitted ? name : null}
        onChange={(chosen) => select({ node: chosen, variable: null })}
      />
    </Group>
  );
  const side = (
    <>
      {isFitted && <Sources run={run} name={name} />}
      <Findings run={run} />
    </>
  );
  return (
    <Workspace side={side}>
      <Section title={withAlias(name, aliases)} hint={isFitted && BANDS} aside={pickers}>
        {isFitted ? (
          <Course run={run} name={name} />
        ) : (
          <Text size="sm">
            {reason ? `Set aside: ${reason}.` : "This run has no such variable."}
          </Text>
        )}
      </Section>
      <SimpleGrid cols={2} spacing="sm">
        <Likelihood run={run} />
        <Stability run={run} />
      </SimpleGrid>
    </Workspace>
  );
}

import { CloseButton, Select } from "@mantine/core";
import { type ReactNode, useMemo } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { useSelection } from "../run/selection";
import { useNodeAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { Section } from "../ui/Section";
import { SpreadFromNode } from "./SpreadFromNode";

export const PAGE = 8;
const MOST_OFFERED = 200;

/** The edges among the nodes of one picture. */
export function useEdgesAmong(run: Run, nodes: string[]) {
  const routes = useRows(run.id, "routes").rows;
  return useMemo(() => {
    const drawn = new Set(nodes);
    return routes.filter(({ source, target }) => drawn.has(source) && drawn.has(target));
  }, [routes, nodes]);
}

interface CaseProps {
  label: string;
  cases: { value: string; label: string }[];
  chosen: string;
}

/** Chooses among a run's seed sets or origins, if there are several. */
export function CasePicker({ label, cases, chosen }: CaseProps) {
  const [, select] = useSelection();
  if (cases.length < 2) return null;
  return (
    <Select
      size="xs"
      maw={420}
      aria-label={label}
      searchable
      allowDeselect={false}
      limit={MOST_OFFERED}
      data={cases}
      value={chosen}
      onChange={(name) => select({ case: name })}
    />
  );
}

/** What is known of the selected node, and the questions that can start from it. */
export function NodeSection(props: { run: Run; node: string; children: ReactNode }) {
  const { run, node, children } = props;
  const [, select] = useSelection();
  return (
    <Section
      title={withAlias(node, useNodeAliases(run))}
      aside={<CloseButton aria-label="Close" onClick={() => select({ node: null })} />}
    >
      {children}
      <SpreadFromNode run={run} node={node} />
    </Section>
  );
}

import { Group, Paper, Stack } from "@mantine/core";
import { type ReactNode, useMemo } from "react";
import { factsOf, type Run } from "../api/runs";
import { Drawing } from "../network/drawing/Drawing";
import { useMarked } from "../network/drawing/usePicking";
import { buildGraph, type Graph, MOST_EDGES } from "../network/graph";
import { useLayout } from "../network/layout/useLayout";
import { useNodeAliases } from "../run/variables";
import { Workspace } from "../run/Workspace";
import { Section, Sentences } from "../ui/Section";
import { ChangeList } from "./ChangeList";
import { type Change, ranked } from "./changes";
import { changeKeys, changeSnapshot } from "./look";

interface Props {
  run: Run;
  /** Must keep its identity. */
  changes: Change[];
  /** A graph with all their edges, whose positions to keep as the two sides change. */
  base?: Graph;
  caption: string[];
  /** What may be read into the changes. */
  notes: string[];
  controls: ReactNode;
}

/** Two networks as one drawing, beside the list of what differs. */
export function Difference({ run, changes, base, caption, notes, controls }: Props) {
  const facts = factsOf(run);
  const all = useMemo(() => ranked(changes), [changes]);
  const shown = useMemo(() => all.slice(0, MOST_EDGES), [all]);
  const graph = useMemo(
    () =>
      buildGraph(
        shown.map((change) => change.edge),
        0,
        base?.nodes ?? [],
      ),
    [shown, base],
  );
  const placing = useLayout(base ?? graph);
  const portrait = {
    graph,
    layout: placing.layout,
    facts,
    aliases: useNodeAliases(run),
    snapshot: useMemo(() => changeSnapshot(shown), [shown]),
    marked: useMarked(),
    caption: all.length > shown.length ? [...caption, `The first ${MOST_EDGES} edges`] : caption,
    keys: changeKeys(shown),
  };
  const side = (
    <>
      <ChangeList run={run} changes={all} />
      <Section title="How sure is this?">
        <Sentences items={notes} />
      </Section>
    </>
  );
  return (
    <Workspace side={side}>
      <Paper flex={1} miw={0} p="sm" component={Stack} gap={6}>
        <Group gap="sm" style={{ rowGap: 4 }}>
          {controls}
        </Group>
        <Drawing
          label="Differences between two networks"
          portrait={portrait}
          placing={placing}
          notice={all.length ? undefined : "Neither network has an edge to compare."}
        />
      </Paper>
    </Workspace>
  );
}

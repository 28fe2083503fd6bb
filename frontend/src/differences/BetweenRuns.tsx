import { Alert, Group, Paper, Stack } from "@mantine/core";
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useAnalyses } from "../api/catalogue";
import { explain } from "../api/problem";
import { type Run, recentRunsQuery, runQuery } from "../api/runs";
import { fullTitle } from "../history/titles";
import { useSetting } from "../run/selection";
import { hasNetwork } from "../run/variables";
import { compareRuns } from "./compareRuns";
import { Difference } from "./Difference";
import { Picker } from "./Picker";

interface Props {
  run: Run;
  chooser: ReactNode;
}

/** This run's network against that of another, which the address names. */
export function BetweenRuns({ run, chooser }: Props) {
  const [id, setId] = useSetting("run");
  const analyses = useAnalyses();
  const { data: other, error } = useQuery({ ...runQuery(id ?? ""), enabled: Boolean(id) });
  // The latest of all uploads too, as two conditions may be two files.
  const recent = [useQuery(recentRunsQuery(run.subject?.id)), useQuery(recentRunsQuery(undefined))];
  const known = [...recent.flatMap(({ data }) => data?.items ?? []), ...(other ? [other] : [])];
  const offered = [...new Map(known.map((one) => [one.id, one])).values()].filter(
    (one) => one.id !== run.id && hasNetwork(one),
  );
  function nameOf(one: Run): string {
    const { subject } = one;
    const file = subject?.id !== run.subject?.id && subject?.file_name;
    return [fullTitle(one, analyses), file].filter(Boolean).join(" · ");
  }
  const controls = (
    <>
      {chooser}
      <Picker
        word="From this run to"
        aria-label="The other run"
        placeholder="Choose a run"
        w={340}
        data={offered.map((one) => ({ value: one.id, label: nameOf(one) }))}
        value={id}
        onChange={setId}
      />
    </>
  );
  if (other?.status === "succeeded") {
    return <Compared run={run} other={other} name={nameOf(other)} controls={controls} />;
  }
  return (
    <Nothing controls={controls}>
      {error
        ? explain(error).cause
        : other
          ? "The other run has no results."
          : offered.length || recent.some((query) => query.isPending)
            ? "Choose another run, to see which edges it gains, loses or finds stronger."
            : "There is no other network yet. Run again with other settings, or on other data."}
    </Nothing>
  );
}

function Compared(props: { run: Run; other: Run; name: string; controls: ReactNode }) {
  const { run, other, name, controls } = props;
  const { data } = useSuspenseQuery({
    queryKey: ["differences", run.id, other.id],
    queryFn: () => compareRuns(run, other),
    staleTime: Infinity,
    structuralSharing: false,
  });
  if ("refusal" in data) return <Nothing controls={controls}>{data.refusal}</Nothing>;
  return (
    <Difference run={run} {...data} caption={[`From this run to ${name}`]} controls={controls} />
  );
}

function Nothing({ controls, children }: { controls: ReactNode; children: ReactNode }) {
  return (
    <Paper p="sm" component={Stack} gap="sm">
      <Group gap="sm">{controls}</Group>
      <Alert role="status">{children}</Alert>
    </Paper>
  );
}

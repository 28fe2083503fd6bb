import { NativeSelect } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useAnalyses } from "../api/catalogue";
import { hasVariableNetwork, recentRunsQuery } from "../api/runs";
import { fullTitle } from "../history/titles";
import type { Chosen } from "./useDraft";

interface Props {
  dataset: string;
  /** The label of the input that it fills. */
  of: string;
  /** The id of what is chosen for that input. */
  value: string | undefined;
  onChange: (run: Chosen | undefined) => void;
}

/** The networks found in a dataset so far, in place of a file. Hidden while there is none. */
export function EarlierNetworks({ dataset, of, value, onChange }: Props) {
  const analyses = useAnalyses();
  const runs = useQuery(recentRunsQuery(dataset)).data?.items.filter(hasVariableNetwork) ?? [];
  if (!runs.length) return null;
  const offered = runs.map((run) => ({ id: run.id, name: fullTitle(run, analyses) }));
  const options = offered.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <NativeSelect
      size="xs"
      mt={-6}
      aria-label={`Earlier run as ${of.toLowerCase()}`}
      data={[{ value: "", label: "Or choose an earlier run…" }, ...options]}
      value={offered.some(({ id }) => id === value) ? value : ""}
      onChange={({ target }) => onChange(offered.find(({ id }) => id === target.value))}
    />
  );
}

import { NativeSelect } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useAnalyses } from "../api/catalogue";
import { hasVariableNetwork, type Run, recentRunsQuery } from "../api/runs";
import { moment } from "../ui/format";

interface Props {
  dataset: string;
  /** The label of the input that it fills. */
  of: string;
  /** The chosen run's id, or empty. */
  value: string;
  onChange: (id: string) => void;
}

/** The networks found in a dataset so far, in place of a file. Hidden while there is none. */
export function EarlierNetworks({ dataset, of, value, onChange }: Props) {
  const analyses = useAnalyses();
  const runs = useQuery(recentRunsQuery(dataset)).data?.items.filter(hasVariableNetwork) ?? [];
  if (!runs.length) return null;

  function option({ id, analysis, parameters: { module, around }, created_at }: Run) {
    const title = analyses.find(({ name }) => name === analysis)?.title;
    const label = [title, module, around, moment(created_at)].filter(Boolean).join(" · ");
    return { value: id, label };
  }

  return (
    <NativeSelect
      size="xs"
      mt={-6}
      aria-label={`Earlier run as ${of.toLowerCase()}`}
      data={[{ value: "", label: "Or choose an earlier run…" }, ...runs.map(option)]}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}

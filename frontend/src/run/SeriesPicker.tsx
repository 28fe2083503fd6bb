import { Select } from "@mantine/core";
import { factsOf, type Run } from "../api/runs";
import { useSelection } from "./selection";

/** The chosen series, or the run's first. */
export function useSeries(run: Run): string {
  const [{ series }] = useSelection();
  const names = factsOf(run).series ?? [];
  return names.find((name) => name === series) ?? names[0] ?? "";
}

export function SeriesPicker({ run }: { run: Run }) {
  const [, select] = useSelection();
  const series = useSeries(run);
  const names = factsOf(run).series ?? [];
  if (names.length < 2) return null;
  return (
    <Select
      size="xs"
      w={150}
      aria-label="Series"
      leftSection="Series"
      leftSectionWidth={52}
      leftSectionPointerEvents="none"
      leftSectionProps={{ style: { fontSize: "var(--mantine-font-size-xs)" } }}
      allowDeselect={false}
      data={names}
      value={series}
      onChange={(name) => select({ series: name })}
    />
  );
}

import { Select } from "@mantine/core";
import { factsOf, type Run } from "../api/runs";
import { useSelection } from "./selection";

/** The series with the most measurements, where the run says which; otherwise its first. */
export function mainSeries(run: Run): string {
  const { fullest_series, series } = factsOf(run);
  return fullest_series ?? series?.[0] ?? "";
}

/** The chosen series if it is one of `names`, or else the main one, or else their first. */
export function useSeries(run: Run, names = factsOf(run).series ?? []): string {
  const [{ series }] = useSelection();
  return (
    [series, mainSeries(run)].find((one) => one !== null && names.includes(one)) ?? names[0] ?? ""
  );
}

export function SeriesPicker({
  run,
  names = factsOf(run).series ?? [],
}: {
  run: Run;
  names?: string[];
}) {
  const [, select] = useSelection();
  const series = useSeries(run, names);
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

import { useMemo } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { type Window, windowsOf } from "../figures/windows";

/** When each treatment was on, in one series or in all. */
export function useWindows(run: Run, series?: string): Window[] {
  const { rows } = useRows(run.id, "levels", {
    where: [["kind", "eq", "input"]],
    columns: ["series", "time", "name", "level"],
  });
  return useMemo(
    () => windowsOf(rows).filter((window) => window.series === (series ?? window.series)),
    [rows, series],
  );
}

/** A run's treatments in the order in which they began, each with the series that had it. */
export function useTreatments(run: Run) {
  return [...Map.groupBy(useWindows(run), (window) => window.name)]
    .map(([name, windows]) => ({
      name,
      start: Math.min(...windows.map((window) => window.start)),
      end: Math.max(...windows.map((window) => window.end)),
      treated: [...new Set(windows.map((window) => window.series))],
    }))
    .sort((a, b) => a.start - b.start);
}

export type Treatment = ReturnType<typeof useTreatments>[number];

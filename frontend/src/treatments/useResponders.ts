import { useMemo } from "react";
import { type Run, thresholdOf } from "../api/runs";
import { useRows } from "../api/tables";
import { respondersOf } from "./responders";

export function usePushes(run: Run) {
  return useRows(run.id, "pushes", {
    where: [["kind", "eq", "input"]],
    columns: ["source", "target", "probability", "sign"],
  }).rows;
}

/** Who responds to a treatment in one series. */
export function useResponders(
  run: Run,
  treatment: string,
  series: string,
  least = thresholdOf(run),
) {
  const pushes = usePushes(run);
  const { rows } = useRows(run.id, "effects", {
    where: [
      ["series", "eq", series],
      ["kind", "eq", "input"],
      ["source", "eq", treatment],
      ["confidence", "ge", least],
    ],
    columns: ["target", "time", "effect", "low", "high"],
  });
  return useMemo(
    () =>
      respondersOf(
        pushes.filter((push) => push.source === treatment),
        rows,
      ),
    [pushes, treatment, rows],
  );
}

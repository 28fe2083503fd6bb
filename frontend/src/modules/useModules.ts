import { useMemo } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";

const MEMBERS_DRAWN = 40;

/** Each module's curve in one series, with its most probable members. */
export function useModules(run: Run, series: string, members = MEMBERS_DRAWN) {
  const inSeries = ["series", "eq", series] as const;
  const curves = useRows(run.id, "module_curves", { where: [inSeries] }).rows;
  const profiles = useRows(run.id, "profiles", {
    where: [inSeries, ["member_rank", "le", members]],
  }).rows;
  return useMemo(() => {
    const byModule = Map.groupBy(profiles, (row) => row.module);
    return [...Map.groupBy(curves, (row) => row.module)].map(([module, curve]) => ({
      module,
      size: curve[0]?.size ?? 0,
      data: { curve, members: byModule.get(module) ?? [] },
    }));
  }, [curves, profiles]);
}

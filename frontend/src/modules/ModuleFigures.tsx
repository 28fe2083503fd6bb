import { useCallback } from "react";
import { factsOf, hasTable, type Run } from "../api/runs";
import { Captioned, inSeries } from "../details/Captioned";
import { panelsFigure, panelsHeight } from "../figures/module";
import { Plot } from "../figures/Plot";
import { arrange } from "../heatmap/arrange";
import { resultHeatmap } from "../heatmap/figure";
import { moduleName } from "../run/selection";
import { count } from "../ui/format";
import type { Palette } from "../ui/palette";
import { useModules } from "./useModules";

const MEMBERS = 25;
const COLUMNS = 4;

/**
 * The still figures of a run's modules. Both come from two slices, in the first series:
 * `module_curves`, and `profiles` with member_rank <= 25.
 */
export function ModuleFigures({ run }: { run: Run }) {
  return hasTable(run, "module_curves") && <Figures run={run} />;
}

function Figures({ run }: { run: Run }) {
  const facts = factsOf(run);
  const series = facts.series?.[0] ?? "";
  const modules = useModules(run, series, MEMBERS);
  const columns = Math.min(COLUMNS, modules.length);
  const drawPanels = useCallback(
    (palette: Palette) => {
      const panels = modules.map(({ module, size, data }) => ({
        title: `${moduleName(module)}, ${count(size, "member")}`,
        data,
      }));
      return panelsFigure(panels, columns, facts, palette);
    },
    [modules, columns, facts],
  );
  const drawHeatmap = useCallback(
    (palette: Palette) => {
      const arranged = arrange(
        modules.flatMap(({ data }) => data.members),
        "module",
      );
      return resultHeatmap(arranged, { order: "module", unit: facts.time_unit }, palette);
    },
    [modules, facts],
  );
  const members = `up to ${MEMBERS} of each module's most probable members`;
  return (
    <>
      <Captioned
        title="Modules"
        caption={`Fitted means${inSeries(run, series)}, with ${members} in grey. The band runs from the 10th to the 90th percentile of all members.`}
      >
        <Plot
          draw={drawPanels}
          label="Module panels"
          height={panelsHeight(modules.length, columns)}
        />
      </Captioned>
      <Captioned
        title="Heat map"
        caption={`The rows are ${members}${inSeries(run, series)}. Grey is missing.`}
      >
        <Plot draw={drawHeatmap} label="Heat map" height={480} />
      </Captioned>
    </>
  );
}

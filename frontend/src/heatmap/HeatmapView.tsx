import { Checkbox, Group, Paper, SegmentedControl, Stack } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { useCallback, useMemo } from "react";
import { factsOf, hasTable, type Run } from "../api/runs";
import { VariablePanel } from "../changes/VariablePanel";
import { inSeries } from "../details/Captioned";
import { NodeSteps } from "../details/NextSteps";
import { NodePanel } from "../details/NodePanel";
import { Plot } from "../figures/Plot";
import { ModuleSide } from "../modules/ModuleSide";
import { useCursor } from "../run/cursor";
import { Found, Warnings } from "../run/Findings";
import { SeriesPicker, useSeries } from "../run/SeriesPicker";
import { moduleName, moduleNumber, nodesOf, useSelection, useSetting } from "../run/selection";
import { useAliases } from "../run/variables";
import { Workspace } from "../run/Workspace";
import type { Palette } from "../ui/palette";
import { Hint } from "../ui/Section";
import { arrange } from "./arrange";
import { resultHeatmap } from "./figure";
import { useCells } from "./useCells";

const ORDERS = [
  { value: "module", label: "By module" },
  { value: "peak", label: "By peak time" },
];

export function HeatmapView({ run }: { run: Run }) {
  const [selection, select] = useSelection();
  const [wantedOrder, setOrder] = useSetting("order");
  const [alone, setAlone] = useSetting("alone");
  const { cursor } = useCursor();
  const { ref, height } = useElementSize();
  const series = useSeries(run);
  const aliases = useAliases(run);
  const hasModules = hasTable(run, "profiles");
  const order = wantedOrder === "peak" ? "peak" : "module";
  const module = hasModules ? moduleNumber(selection.node) : undefined;
  const named = JSON.stringify(
    hasModules || !selection.node ? [selection.variable ?? []].flat() : nodesOf(selection),
  );
  const variables = useMemo((): string[] => JSON.parse(named), [named]);
  const { cells, note } = useCells(run, { series, variables, module: alone ? module : undefined });
  const arranged = useMemo(() => arrange(cells, order), [cells, order]);
  const unit = factsOf(run).time_unit;
  const draw = useCallback(
    (palette: Palette) =>
      resultHeatmap(arranged, { order, unit, aliases, variables, module }, palette),
    [arranged, order, unit, aliases, variables, module],
  );
  const absent = variables.filter((name) => !arranged.lines.some((line) => line.variable === name));

  function pick({ x, y }: { x: unknown; y: unknown }) {
    const line = arranged.lines[Number(y)];
    if (!line) return;
    const node = line.module ? moduleName(line.module) : line.variable;
    select({ node, variable: line.variable, time: String(x) });
  }

  return (
    <Workspace side={<Side run={run} series={series} />}>
      <Paper p="sm" flex={1} component={Stack} gap="xs">
        <Group gap="sm">
          <SeriesPicker run={run} />
          {hasModules && (
            <SegmentedControl
              size="xs"
              aria-label="Order of rows"
              data={ORDERS}
              value={order}
              onChange={setOrder}
            />
          )}
          {module !== undefined && (
            <Checkbox
              size="xs"
              label={`Only ${moduleName(module)}`}
              checked={alone !== null}
              onChange={({ target }) => setAlone(target.checked ? "yes" : null)}
            />
          )}
        </Group>
        <div ref={ref} style={{ flex: "1 1 0", minHeight: 300, overflow: "hidden" }}>
          {height > 0 && (
            <Plot
              draw={draw}
              label="Heat map"
              title={`Heat map${inSeries(run, series)}`}
              height={height}
              cursor={cursor}
              onPick={pick}
            />
          )}
        </div>
        <Hint>
          {note} Grey is missing. Click a row to select it.
          {absent.length > 0 && ` This run keeps no course of ${absent.join(", ")}.`}
        </Hint>
      </Paper>
    </Workspace>
  );
}

function Side({ run, series }: { run: Run; series: string }) {
  const [selection] = useSelection();
  const { node, variable } = selection;
  const { cursor } = useCursor();
  if (hasTable(run, "profiles")) return <ModuleSide run={run} />;
  if (selection.also.length) return <NodeSteps run={run} nodes={nodesOf(selection)} />;
  if (node && hasTable(run, "effects"))
    return <NodePanel run={run} name={node} series={series} time={cursor} />;
  return variable && hasTable(run, "changes") ? (
    <VariablePanel run={run} name={variable} />
  ) : (
    <>
      <Warnings run={run} />
      <Found run={run} />
    </>
  );
}

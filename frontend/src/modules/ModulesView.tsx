import { Anchor, Group, SimpleGrid } from "@mantine/core";
import { useCallback, useMemo } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { AskEnrichment } from "../enrichment/AskEnrichment";
import { bicFigure } from "../figures/bic";
import { Plot } from "../figures/Plot";
import { Findings } from "../run/Findings";
import { SeriesPicker, useSeries } from "../run/SeriesPicker";
import { moduleName, useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { count } from "../ui/format";
import type { Palette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";
import { ModuleCard } from "./ModuleCard";
import { ModulePanel, SetAsidePanel } from "./ModulePanel";

const MEMBERS_DRAWN = 40;
const SET_ASIDE = moduleName(0);

export function ModulesView({ run }: { run: Run }) {
  const [{ node }, select] = useSelection();
  const series = useSeries(run);
  const modules = useModules(run, series);
  const setAside = useRows(run.id, "modules", { where: [["module", "eq", 0]], limit: 1 }).total;
  const open = modules.find(({ module }) => moduleName(module) === node);

  const side = open ? (
    <ModulePanel run={run} series={series} {...open} />
  ) : node === SET_ASIDE ? (
    <SetAsidePanel run={run} />
  ) : (
    <>
      <BicCurve run={run} />
      <AskEnrichment run={run} />
      <Findings run={run} />
    </>
  );
  return (
    <Workspace side={side}>
      <Group gap="sm" wrap="nowrap">
        <SeriesPicker run={run} />
        <Hint>
          Grey lines are a module's most typical members, the thick line is its fitted mean, and the
          band holds 80% of its members. Click a module for its members.{" "}
          {setAside > 0 && (
            <Anchor
              component="button"
              inherit
              onClick={() => select({ node: SET_ASIDE, variable: null })}
            >
              {count(setAside, "variable")} set aside
            </Anchor>
          )}
        </Hint>
      </Group>
      <SimpleGrid minColWidth={220} spacing="sm">
        {modules.map((one) => (
          <ModuleCard key={one.module} run={run} {...one} selected={one === open} />
        ))}
      </SimpleGrid>
    </Workspace>
  );
}

function useModules(run: Run, series: string) {
  const inSeries = ["series", "eq", series] as const;
  const curves = useRows(run.id, "module_curves", { where: [inSeries] }).rows;
  const profiles = useRows(run.id, "profiles", {
    where: [inSeries, ["member_rank", "le", MEMBERS_DRAWN]],
  }).rows;
  return useMemo(() => {
    const members = Map.groupBy(profiles, (row) => row.module);
    return [...Map.groupBy(curves, (row) => row.module)].map(([module, curve]) => ({
      module,
      size: curve[0]?.size ?? 0,
      data: { curve, members: members.get(module) ?? [] },
    }));
  }, [curves, profiles]);
}

function BicCurve({ run }: { run: Run }) {
  const { rows } = useRows(run.id, "bic");
  const draw = useCallback((palette: Palette) => bicFigure(rows, palette), [rows]);
  return (
    <Section
      title="How many modules?"
      hint="BIC weighs how well each number of modules fits against its complexity. The ring marks the choice."
    >
      <Plot draw={draw} label="BIC curve" height={210} />
    </Section>
  );
}

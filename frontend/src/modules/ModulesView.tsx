import { Anchor, Group, SimpleGrid } from "@mantine/core";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { SeriesPicker, useSeries } from "../run/SeriesPicker";
import { moduleName, useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { count } from "../ui/format";
import { Hint } from "../ui/Section";
import { ModuleCard } from "./ModuleCard";
import { ModuleSide, SET_ASIDE } from "./ModuleSide";
import { useModules } from "./useModules";

export function ModulesView({ run }: { run: Run }) {
  const [{ node }, select] = useSelection();
  const modules = useModules(run, useSeries(run));
  const setAside = useRows(run.id, "modules", { where: [["module", "eq", 0]], limit: 1 }).total;
  return (
    <Workspace side={<ModuleSide run={run} />}>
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
          <ModuleCard
            key={one.module}
            run={run}
            {...one}
            selected={moduleName(one.module) === node}
          />
        ))}
      </SimpleGrid>
    </Workspace>
  );
}

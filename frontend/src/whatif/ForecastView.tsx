import { Button, Group, SimpleGrid } from "@mantine/core";
import { useMemo, useState } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Findings } from "../run/Findings";
import { SeriesPicker, useSeries } from "../run/SeriesPicker";
import { useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { Pager } from "../ui/Pager";
import { Hint } from "../ui/Section";
import { ForecastPanel } from "./ForecastPanel";
import { FORECAST_BAND } from "./figures";

const PAGE = 6;

/** A page of variables, or the one that was searched for, each with its forecast. */
export function ForecastView({ run }: { run: Run }) {
  const [{ node }, select] = useSelection();
  const [offset, setOffset] = useState(0);
  const inSeries = ["series", "eq", useSeries(run)] as const;
  const first = useRows(run.id, "projections", { where: [inSeries], limit: 1 });
  const ofOne = [inSeries, ["variable", "eq", node ?? first.rows[0]?.variable ?? ""]] as const;
  const times = useRows(run.id, "projections", { where: ofOne }).total;
  const { rows } = useRows(
    run.id,
    "projections",
    node ? { where: ofOne } : { where: [inSeries], offset: offset * times, limit: PAGE * times },
  );
  const courses = useMemo(() => [...Map.groupBy(rows, (row) => row.variable)], [rows]);
  return (
    <Workspace side={<Findings run={run} />}>
      <Group>
        <SeriesPicker run={run} />
        {node ? (
          <Button size="xs" variant="default" onClick={() => select({ node: null })}>
            Show all
          </Button>
        ) : (
          <Pager total={first.total / times} size={PAGE} offset={offset} onChange={setOffset} />
        )}
        <Hint>{courses.length ? FORECAST_BAND : `${node} is not in the network.`}</Hint>
      </Group>
      <SimpleGrid cols={node ? 1 : { base: 1, sm: 3 }} spacing="sm">
        {courses.map(([variable, course]) => (
          <ForecastPanel
            key={variable}
            run={run}
            name={variable}
            course={course}
            tall={node !== null}
          />
        ))}
      </SimpleGrid>
    </Workspace>
  );
}

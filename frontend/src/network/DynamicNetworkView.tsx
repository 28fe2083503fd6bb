import { Flex, SegmentedControl } from "@mantine/core";
import { startTransition, useMemo, useState } from "react";
import type { Centrality } from "../api/rows";
import { factsOf, type Run } from "../api/runs";
import { Details } from "../details/Details";
import { CENTRALITIES, Ranking } from "../details/Ranking";
import { SeriesPicker, useSeries } from "../run/SeriesPicker";
import { nearestTime, useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { NetworkCard } from "./NetworkCard";
import { TimeControl } from "./TimeControl";
import { type EdgeMeasure, timeline } from "./timeline";
import { useChanges, useCourses, useNodes } from "./useDynamics";
import { useGraph } from "./useGraph";

const MEASURES: Record<EdgeMeasure, { label: string; meaning: string }> = {
  weight: { label: "Strength", meaning: "strength now" },
  influence: { label: "Effect so far", meaning: "effect so far" },
};

export function DynamicNetworkView({ run }: { run: Run }) {
  const [selection, select] = useSelection();
  const [measure, setMeasure] = useState<EdgeMeasure>("weight");
  const [centrality, setCentrality] = useState<Centrality>("importance");
  const series = useSeries(run);
  const { few, loose, centres } = useNodes(run);
  const network = useGraph(run, loose, centres);
  const { times, courses } = useCourses(run, series, few);
  const changes = useChanges(run, series, centrality);
  const shown = network.graph.edges;
  const at = useMemo(() => timeline(changes, shown, measure), [changes, shown, measure]);
  const index = nearestTime(times, selection.time);
  const time = times[index] ?? 0;
  const snapshot = at(time);

  const side = <Details run={run} series={series} time={time} cut={network.cut} edges={shown} />;
  const controls = (
    <>
      <SeriesPicker run={run} />
      <SegmentedControl
        size="xs"
        aria-label="Edge width"
        data={Object.entries(MEASURES).map(([value, { label }]) => ({ value, label }))}
        value={measure}
        onChange={(value) => setMeasure(value as EdgeMeasure)}
      />
    </>
  );
  return (
    <Workspace side={side}>
      <Flex flex={1} gap="sm">
        <Ranking
          run={run}
          ranking={snapshot.ranking}
          centrality={centrality}
          onCentrality={(chosen) => startTransition(() => setCentrality(chosen))}
        />
        <NetworkCard
          run={run}
          network={network}
          snapshot={snapshot}
          courses={courses}
          sizes={`Width: ${MEASURES[measure].meaning}. Node size: ${CENTRALITIES[centrality].label.toLowerCase()}.`}
          controls={controls}
          footer={
            <TimeControl
              times={times}
              index={index}
              unit={factsOf(run).time_unit}
              onChange={(chosen) => select({ time: String(chosen) })}
            />
          }
        />
      </Flex>
    </Workspace>
  );
}

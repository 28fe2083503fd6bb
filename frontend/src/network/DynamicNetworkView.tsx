import { Flex } from "@mantine/core";
import { useMemo } from "react";
import type { Centrality } from "../api/rows";
import { factsOf, type Run } from "../api/runs";
import { CENTRALITIES } from "../details/centrality";
import { Details } from "../details/Details";
import { Ranking } from "../details/Ranking";
import { SeriesPicker, useSeries } from "../run/SeriesPicker";
import { nearestTime, useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { Choice } from "./drawing/ViewMenu";
import { dynamicSizes, MEASURES } from "./looks";
import { TimedCard } from "./TimedCard";
import { timeline } from "./timeline";
import { useChoice } from "./useChoice";
import { useChanges, useCourses, useHeadStart, useNodes } from "./useDynamics";
import { lastRank, useGraph } from "./useGraph";
import { inSeries } from "./wording";

export function DynamicNetworkView({ run }: { run: Run }) {
  const facts = factsOf(run);
  const [selection] = useSelection();
  const [measure, setMeasure] = useChoice("width", MEASURES, "weight");
  const [centrality, setCentrality] = useChoice<Centrality>("size", CENTRALITIES, "importance");
  const series = useSeries(run);
  useHeadStart(run, series, centrality);
  const { few, loose, centres } = useNodes(run);
  const network = useGraph(run, loose, centres);
  const { times, courses } = useCourses(run, series, few);
  const changes = useChanges(run, series, centrality, lastRank(run), network.centres);
  const shown = network.graph.edges;
  const at = useMemo(() => timeline(changes, shown, measure), [changes, shown, measure]);
  const index = nearestTime(times, selection.time);
  const time = times[index] ?? 0;

  const side = <Details run={run} series={series} time={time} cut={network.cut} edges={shown} />;
  return (
    <Workspace side={side}>
      <Flex flex={1} gap="sm">
        <Ranking
          run={run}
          ranking={at(time).ranking}
          centrality={centrality}
          onCentrality={setCentrality}
        />
        <TimedCard
          run={run}
          network={network}
          times={times}
          index={index}
          at={at}
          courses={courses}
          sizes={dynamicSizes(measure, centrality)}
          series={inSeries(series, facts)}
          controls={<SeriesPicker run={run} />}
          settings={
            <Choice label="Edge width" options={MEASURES} value={measure} onChange={setMeasure} />
          }
        />
      </Flex>
    </Workspace>
  );
}

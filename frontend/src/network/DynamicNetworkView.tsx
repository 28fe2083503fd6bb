import { ActionIcon, Flex } from "@mantine/core";
import { IconMovie } from "@tabler/icons-react";
import { useMemo } from "react";
import type { Centrality } from "../api/rows";
import { factsOf, type Run } from "../api/runs";
import { Details } from "../details/Details";
import { CENTRALITIES, Ranking } from "../details/Ranking";
import { SeriesPicker, useSeries } from "../run/SeriesPicker";
import { nearestTime, useSelection, useSetting } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { Choice } from "./drawing/ViewMenu";
import { dynamicSizes, MEASURES } from "./looks";
import { NetworkCard } from "./NetworkCard";
import { framesOf } from "./picture/Strip";
import { Snapshots } from "./Snapshots";
import { stepper, TimeControl } from "./TimeControl";
import { timeline } from "./timeline";
import { useChoice } from "./useChoice";
import { useChanges, useCourses, useNodes } from "./useDynamics";
import { lastRank, useGraph } from "./useGraph";
import { atTime, inSeries } from "./wording";

export function DynamicNetworkView({ run }: { run: Run }) {
  const facts = factsOf(run);
  const [selection, select] = useSelection();
  const [measure, setMeasure] = useChoice("width", MEASURES, "weight");
  const [centrality, setCentrality] = useChoice<Centrality>("size", CENTRALITIES, "importance");
  const [strip, setStrip] = useSetting("snapshots");
  const series = useSeries(run);
  const { few, loose, centres } = useNodes(run);
  const network = useGraph(run, loose, centres);
  const { times, courses } = useCourses(run, series, few);
  const changes = useChanges(run, series, centrality, lastRank(run), network.centres);
  const shown = network.graph.edges;
  const at = useMemo(() => timeline(changes, shown, measure), [changes, shown, measure]);
  const frames = useMemo(
    () => (strip ? framesOf(times, at, facts) : []),
    [strip, times, at, facts],
  );
  const index = nearestTime(times, selection.time);
  const time = times[index] ?? 0;
  const snapshot = at(time);
  const clock = { times, index, onChange: (chosen: number) => select({ time: String(chosen) }) };

  const side = <Details run={run} series={series} time={time} cut={network.cut} edges={shown} />;
  return (
    <Workspace side={side}>
      <Flex flex={1} gap="sm">
        <Ranking
          run={run}
          ranking={snapshot.ranking}
          centrality={centrality}
          onCentrality={setCentrality}
        />
        <NetworkCard
          run={run}
          network={network}
          snapshot={snapshot}
          courses={courses}
          sizes={dynamicSizes(measure, centrality)}
          time={atTime(time, facts)}
          series={inSeries(series, facts)}
          onStep={stepper(clock)}
          controls={<SeriesPicker run={run} />}
          settings={
            <Choice label="Edge width" options={MEASURES} value={measure} onChange={setMeasure} />
          }
          footer={(portrait) => (
            <>
              {strip && (
                <Snapshots
                  portrait={portrait}
                  frames={frames}
                  time={time}
                  onChoose={clock.onChange}
                />
              )}
              <TimeControl {...clock} unit={facts.time_unit}>
                <ActionIcon
                  variant={strip ? "filled" : "default"}
                  title="Snapshots over time"
                  aria-label="Snapshots over time"
                  aria-pressed={Boolean(strip)}
                  onClick={() => setStrip(strip ? null : "on")}
                >
                  <IconMovie size={16} />
                </ActionIcon>
              </TimeControl>
            </>
          )}
        />
      </Flex>
    </Workspace>
  );
}

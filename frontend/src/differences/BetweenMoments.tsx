import { type ReactNode, useMemo } from "react";
import { factsOf, type Run, thresholdOf } from "../api/runs";
import { useCourses, useEdgeChanges, useNodes } from "../network/useDynamics";
import { lastRank, useBestEdges } from "../network/useGraph";
import { atTime, inSeries } from "../network/wording";
import { SeriesPicker, useSeries } from "../run/SeriesPicker";
import { nearestTime, useSelection, useSetting } from "../run/selection";
import { timeLabel } from "../ui/format";
import { betweenMoments, FOLD, OFF } from "./changes";
import { Difference } from "./Difference";
import { Picker } from "./Picker";

const RULE = `Stronger or weaker is by a factor of ${FOLD} or more. Gained or lost is across ${100 * OFF}% of the strongest edges’ strength.`;
const TIMES_NOTE =
  "An edge’s strength also follows the levels of its two ends, and comes without an error. A change is clear only where the model finds that the edge itself rewires between the two times.";
const SERIES_NOTE =
  "One model was fitted to all series, so they have the same edges. Strengths differ because levels do, and no test backs the difference. To ask whether the wiring differs, run each condition by itself and compare the two runs.";

interface Props {
  run: Run;
  /** Two series at one time, rather than two times of one series. */
  acrossSeries: boolean;
  chooser: ReactNode;
}

/** The strengths of one run's edges at two moments. The second is at the time that all views share. */
export function BetweenMoments({ run, acrossSeries, chooser }: Props) {
  const facts = factsOf(run);
  const [selection, select] = useSelection();
  const [since, setSince] = useSetting("from");
  const [versus, setVersus] = useSetting("versus");
  const series = useSeries(run);
  const others = facts.series?.filter((name) => name !== series) ?? [];
  const second = acrossSeries
    ? (others.find((name) => name === versus) ?? others[0] ?? "")
    : series;
  const { loose, centres } = useNodes(run);
  const { first: graph } = useBestEdges(run, loose, centres);
  const [times, laterTimes] = [useTimes(run, series), useTimes(run, second)];
  const to = nearest(laterTimes, selection.time ?? String(laterTimes.at(-1)));
  const from = nearest(times, acrossSeries ? String(to) : (since ?? String(times[0])));
  const [earlier, later] = [useStrengths(run, series, from), useStrengths(run, second, to)];
  const threshold = thresholdOf(run);
  const changes = useMemo(() => {
    const moments = graph.edges.flatMap((edge) => {
      const [before, after] = [earlier.get(edge.rank), later.get(edge.rank)];
      return before === undefined || after === undefined ? [] : { edge, before, after };
    });
    return betweenMoments(moments, acrossSeries ? [to, to] : [from, to], threshold);
  }, [graph, earlier, later, acrossSeries, from, to, threshold]);

  const options = (all: number[]) =>
    all.map((time) => ({ value: String(time), label: timeLabel(time, facts.time_unit) }));
  const toTime = {
    data: options(laterTimes),
    value: String(to),
    onChange: (time: string | null) => select({ time }),
  };
  const controls = acrossSeries ? (
    <>
      <Picker
        word="From"
        aria-label="From series"
        data={facts.series}
        value={series}
        onChange={(name) => select({ series: name })}
      />
      <Picker word="to" aria-label="To series" data={others} value={second} onChange={setVersus} />
      <Picker word="at" aria-label="At time" {...toTime} />
    </>
  ) : (
    <>
      <Picker
        word="From"
        aria-label="From time"
        data={options(times)}
        value={String(from)}
        onChange={setSince}
      />
      <Picker word="to" aria-label="To time" {...toTime} />
      <SeriesPicker run={run} />
    </>
  );
  const [start, end] = [from, to].map((time) => timeLabel(time, facts.time_unit));
  const caption = acrossSeries
    ? [
        `From series ${series} to ${second}`,
        from === to ? atTime(to, facts) : `At ${start} and ${end}`,
      ]
    : [`From ${facts.time_unit ? "" : "time "}${start} to ${end}`, ...inSeries(series, facts)];
  const uncurved = graph.edges.length > changes.length;
  return (
    <Difference
      run={run}
      changes={changes}
      base={graph}
      caption={caption}
      notes={[
        acrossSeries ? SERIES_NOTE : TIMES_NOTE,
        RULE,
        ...(uncurved ? ["Edges without an effect curve are left out."] : []),
      ]}
      controls={
        <>
          {chooser}
          {controls}
        </>
      }
    />
  );
}

function nearest(times: number[], wanted: string): number {
  return times[nearestTime(times, wanted)] ?? 0;
}

function useTimes(run: Run, series: string): number[] {
  return useCourses(run, series, false).times;
}

/** Signed strengths, by the rank of their edge. */
function useStrengths(run: Run, series: string, time: number): Map<unknown, number> {
  const rows = useEdgeChanges(run, series, lastRank(run));
  return useMemo(
    () =>
      new Map(rows.filter((row) => row.time === time).map((row) => [row.rank, row.weight ?? 0])),
    [rows, time],
  );
}

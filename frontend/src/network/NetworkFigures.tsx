import { useMemo } from "react";
import { factsOf, hasTable, type Run } from "../api/runs";
import { mainSeries } from "../run/SeriesPicker";
import { nearestTime } from "../run/selection";
import { useNodeAliases } from "../run/variables";
import { usePalette } from "../ui/palette";
import { arranger } from "./layout/arrange";
import { byConfidence, dynamicSizes, fromCut, networkKeys, STATIC_SIZES } from "./looks";
import { UNMARKED } from "./picture/portrait";
import { FITTED, Still } from "./picture/Still";
import { framesOf, Strip } from "./picture/Strip";
import { timeline } from "./timeline";
import { useChanges, useCourses, useNodes } from "./useDynamics";
import { useBestEdges } from "./useGraph";
import { atTime, inSeries } from "./wording";

/**
 * A run's network as still figures: as the page first shows it and, if it changes, over time.
 *
 * It reads the first 1,500 rows of `edges` (and as many more as there are self-edges) and the
 * aliases in `variables`. With `effects` it also reads the first 201 rows of `nodes` and, of the
 * main series only:
 * - `fit`: its first row; and time, target and observed, beyond 200 targets for the first alone
 * - `effects`: time, rank, weight and influence of kind "regulator", up to the last rank shown
 * - `importance`: time, node and importance, where that is not 0
 */
export function NetworkFigures({ run }: { run: Run }) {
  return hasTable(run, "effects") ? <DynamicFigures run={run} /> : <StaticFigure run={run} />;
}

function StaticFigure({ run }: { run: Run }) {
  const base = useFirstView(run, STATIC_SIZES);
  const portrait = { ...base, snapshot: byConfidence(base.graph.edges), caption: [] };
  return <Still portrait={portrait} palette={usePalette()} style={FITTED} />;
}

function DynamicFigures({ run }: { run: Run }) {
  const look = { palette: usePalette(), style: FITTED };
  const facts = factsOf(run);
  const series = mainSeries(run);
  const { few, loose, centres } = useNodes(run);
  const base = useFirstView(run, dynamicSizes("weight", "importance"), loose, centres);
  const { edges } = base.graph;
  const { times, courses } = useCourses(run, series, few);
  const changes = useChanges(run, series, "importance", edges.at(-1)?.rank ?? 0);
  const at = timeline(changes, edges, "weight");
  const time = times[nearestTime(times, null)] ?? 0;
  const timeless = { ...base, courses, snapshot: at(time), caption: inSeries(series, facts) };
  return (
    <>
      <Still
        portrait={{ ...timeless, caption: [atTime(time, facts), ...timeless.caption] }}
        {...look}
      />
      <Strip portrait={timeless} frames={framesOf(times, at, facts)} {...look} />
    </>
  );
}

function useFirstView(run: Run, sizes: string, loose?: string[], about?: string[]) {
  const facts = factsOf(run);
  const aliases = useNodeAliases(run);
  const { first: graph, start } = useBestEdges(run, loose, about);
  const layout = useMemo(() => arranger(graph)(graph), [graph]);
  const keys = networkKeys(graph.edges, facts, sizes);
  return { graph, layout, facts, aliases, marked: UNMARKED, unseen: fromCut(start, facts), keys };
}

import { SegmentedControl } from "@mantine/core";
import { isGuest } from "../api/guest";
import { factsOf, hasTable, type Run } from "../api/runs";
import { useSetting } from "../run/selection";
import { BetweenMoments } from "./BetweenMoments";
import { BetweenRuns } from "./BetweenRuns";

/** What differs between the networks of two times, two series or two runs. */
export function DifferencesView({ run }: { run: Run }) {
  const [wanted, setBetween] = useSetting("between");
  const [other] = useSetting("run");
  const timed = hasTable(run, "effects");
  const several = (factsOf(run).series?.length ?? 0) > 1;
  const kinds = [timed && "times", timed && several && "series", !isGuest() && "runs"].filter(
    (k) => k !== false,
  );
  // A link that names another run asks for that comparison.
  const between = kinds.find((kind) => kind === (wanted ?? (other && "runs"))) ?? kinds[0];
  const chooser = kinds.length > 1 && (
    <SegmentedControl
      size="xs"
      aria-label="Compare"
      data={kinds.map((value) => ({ value, label: `Two ${value}` }))}
      value={between}
      onChange={setBetween}
    />
  );
  if (between === "runs") return <BetweenRuns run={run} chooser={chooser} />;
  return <BetweenMoments run={run} acrossSeries={between === "series"} chooser={chooser} />;
}

import { ActionIcon } from "@mantine/core";
import { IconMovie } from "@tabler/icons-react";
import { type ComponentProps, useMemo } from "react";
import { factsOf } from "../api/runs";
import { useSetting } from "../run/selection";
import { NetworkCard } from "./NetworkCard";
import type { Snapshot } from "./picture/portrait";
import { framesOf } from "./picture/Strip";
import { Snapshots } from "./Snapshots";
import { TimeControl } from "./TimeControl";
import { useClock } from "./useClock";
import { atTime } from "./wording";

interface Props
  extends Omit<ComponentProps<typeof NetworkCard>, "snapshot" | "time" | "onStep" | "footer"> {
  times: number[];
  /** The place among them of the time in the address. */
  index: number;
  at: (time: number) => Snapshot;
}

/** The card of a network that changes, with its time slider and its strip of snapshots. */
export function TimedCard({ times, index, at, ...card }: Props) {
  const facts = factsOf(card.run);
  const clock = useClock(times, index);
  const time = times[clock.index] ?? 0;
  const [strip, setStrip] = useSetting("snapshots");
  const frames = useMemo(() => strip && framesOf(times, at, facts), [strip, times, at, facts]);
  return (
    <NetworkCard
      {...card}
      snapshot={useMemo(() => at(time), [at, time])}
      time={atTime(time, facts)}
      onStep={clock.step}
      footer={(portrait) => (
        <>
          {frames && (
            <Snapshots portrait={portrait} frames={frames} time={time} onChoose={clock.onChange} />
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
  );
}

import { useDebouncedCallback } from "@mantine/hooks";
import { startTransition, useState } from "react";
import { useSelection } from "../run/selection";

/** Long enough for a dense picture to reach the screen first. */
const LAG_MS = 60;

/**
 * Moves the time that all views share, which is now at `settled` among `times`. The `index` given
 * back moves at once, so that a picture need not wait for all that follows the address.
 */
export function useClock(times: number[], settled: number) {
  const [, select] = useSelection();
  const [ahead, setAhead] = useState<number | null>(null);
  const index = ahead ?? settled;
  const settle = useDebouncedCallback((time: number) => {
    startTransition(() => {
      select({ time: String(time) });
      setAhead(null);
    });
  }, LAG_MS);
  function onChange(time: number) {
    setAhead(times.indexOf(time));
    settle(time);
  }
  function step(by: number) {
    const time = times[index + by];
    if (time !== undefined) onChange(time);
  }
  return { times, index, onChange, step };
}

import { startTransition, useOptimistic } from "react";
import { useSelection } from "../run/selection";

/**
 * Moves the time that all views share, which is now at `settled` among `times`. The `index` given
 * back moves at once, so that a picture need not wait for all that follows the address.
 */
export function useClock(times: number[], settled: number) {
  const [, select] = useSelection();
  const [index, setIndex] = useOptimistic(settled);
  function onChange(time: number) {
    startTransition(() => {
      setIndex(times.indexOf(time));
      select({ time: String(time) });
    });
  }
  function step(by: number) {
    const time = times[index + by];
    if (time !== undefined) onChange(time);
  }
  return { times, index, onChange, step };
}

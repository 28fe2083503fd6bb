import { count } from "../ui/format";

/** An estimate may be off by a factor of two, so it is worded no more finely than that. */
export function roughly(seconds: number): string {
  if (seconds < 8) return "a few seconds";
  if (seconds < 40) return "under a minute";
  if (seconds < 90) return "about a minute";
  const minutes = seconds / 60;
  if (minutes < 50)
    return `about ${minutes < 5 ? Math.round(minutes) : 5 * Math.round(minutes / 5)} minutes`;
  return `about ${count(Math.round(minutes / 60), "hour")}`;
}

const TRUSTED_PROGRESS = 0.25;

/** The estimate at first, giving way to the run's own pace as it gets on. */
export function secondsLeft(estimate: number, elapsed: number, progress: number): number {
  const trust = Math.min(1, progress / TRUSTED_PROGRESS);
  const byPace = progress ? elapsed / progress : 0;
  return (1 - progress) * (trust * byPace + (1 - trust) * Math.max(estimate, elapsed));
}

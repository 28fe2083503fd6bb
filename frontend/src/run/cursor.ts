import { useSelection } from "./selection";

/** The props that tie a `Plot` over time to the shared cursor: it shows it, and a click moves it. */
export function useCursor() {
  const [{ time }, select] = useSelection();
  const at = Number.parseFloat(time ?? "");
  return {
    cursor: Number.isFinite(at) ? at : undefined,
    onPick: ({ x }: { x: unknown }) => select({ time: String(x) }),
  };
}

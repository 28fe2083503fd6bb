import { Skeleton } from "@mantine/core";
import { lazy, Suspense } from "react";
import { patiently } from "../api/connection";
import type { Palette } from "../ui/palette";
import type { Figure } from "./figure";

export interface PlotProps {
  /** Must keep its identity, or the figure is drawn anew. */
  draw: (palette: Palette) => Figure;
  /** What the figure shows, for screen readers. */
  label: string;
  /** The title of the saved figure, where it must say more than `label`, such as the series. */
  title?: string;
  height: number;
  /** The time at which a line crosses the figure. */
  cursor?: number;
  /** Called with the point that was clicked. */
  onPick?: (point: { x: unknown; y: unknown; customdata?: unknown }) => void;
}

const load = () => import("./PlotlyChart");
// A report has Plotly inside it, and no server to wait for.
const PlotlyChart = lazy(import.meta.env.MODE === "report" ? load : () => patiently(load));

/** Draws a figure. Plotly is fetched when the first one is needed. */
export function Plot(props: PlotProps) {
  return (
    <Suspense fallback={<Skeleton height={props.height} />}>
      <PlotlyChart {...props} />
    </Suspense>
  );
}

import { Skeleton } from "@mantine/core";
import { lazy, Suspense } from "react";
import type { Figure } from "./figure";

export interface PlotProps {
  figure: Figure;
  /** What the figure shows, for screen readers. */
  label: string;
  height: number;
}

const PlotlyChart = lazy(() => import("./PlotlyChart"));

/** Draws a figure. Plotly is fetched when the first one is needed. */
export function Plot(props: PlotProps) {
  return (
    <Suspense fallback={<Skeleton height={props.height} />}>
      <PlotlyChart {...props} />
    </Suspense>
  );
}

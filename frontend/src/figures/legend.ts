/** For a layout: a legend in a row over the plot. */
export const LEGEND_ABOVE = {
  showlegend: true,
  legend: {
    orientation: "h",
    traceorder: "normal",
    x: 0,
    xref: "container",
    y: 1,
    yanchor: "top",
    yref: "container",
  },
} as const;

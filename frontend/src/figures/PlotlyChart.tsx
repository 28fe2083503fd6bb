import { useElementSize } from "@mantine/hooks";
import Plotly from "plotly.js-cartesian-dist-min";
import { useMemo } from "react";
import { type Palette, usePalette } from "../ui/palette";
import classes from "./figure.module.css";
import type { PlotProps } from "./Plot";
import { type Choices, forPaper } from "./paper";
import { SaveFigure } from "./SaveFigure";
import { useChart } from "./useChart";

export default function PlotlyChart({ draw, label, title, height, cursor, onPick }: PlotProps) {
  const palette = usePalette();
  const figure = useMemo(() => draw(palette), [draw, palette]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a figure of something else starts afresh
  const choices = useMemo<Choices>(() => new Map(), [label]);
  const { ref: frame, width } = useElementSize();
  const { ref, lineAt } = useChart(figure, { width, height, choices, onPick });
  // The cursor lies over the chart, so that moving it draws nothing anew.
  const line = cursor === undefined ? undefined : lineAt(cursor);

  async function picture(colours: Palette) {
    const saved = forPaper(draw(colours), { height, cursor, choices }, colours);
    const { width: across, height: down } = saved.layout;
    const address = await Plotly.toImage(saved, { format: "svg", width: across, height: down });
    return decodeURIComponent(address.slice(address.indexOf(",") + 1));
  }

  return (
    <figure ref={frame} aria-label={label} className={classes.frame} style={{ height }}>
      <div ref={ref} className={classes.chart} data-picks={onPick && ""} />
      {line && (
        <div
          data-cursor={cursor}
          className={classes.cursor}
          style={{ ...line, borderColor: palette.member }}
        />
      )}
      <div className={classes.save}>
        <SaveFigure label={title ?? label} picture={picture} />
      </div>
    </figure>
  );
}

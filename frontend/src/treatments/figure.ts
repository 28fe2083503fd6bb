import type { Facts } from "../api/rows";
import { scaleName } from "../figures/effects";
import { axis, baseLayout, type Figure, plain, type Trace } from "../figures/figure";
import { LEGEND_ABOVE } from "../figures/legend";
import { type Aliases, withAlias } from "../ui/aliases";
import { shortened } from "../ui/format";
import type { Palette } from "../ui/palette";
import type { Responder } from "./responders";

interface Shown {
  treatment: string;
  responders: Responder[];
  /** How many there are, with those that are not drawn. */
  total: number;
  aliases: Aliases;
  selected?: string | null;
}

/** Each responder's largest effect with its band, from the most raised to the most lowered. */
export function respondersFigure(shown: Shown, facts: Facts, palette: Palette): Figure {
  const { treatment, total, aliases, selected } = shown;
  const rows = shown.responders.toSorted((a, b) => b.effect - a.effect);
  const data = [true, false].map((up): Trace => {
    const own = rows.filter((row) => row.up === up);
    const color = up ? palette.activation : palette.inhibition;
    const isLikely = (row: Responder) => row.probability >= (facts.threshold ?? 0);
    return {
      name: `${up ? "Raised" : "Lowered"}, 90% band`,
      x: own.map((row) => row.effect),
      y: own.map((row) => rows.indexOf(row)),
      customdata: own.map((row) => row.target),
      text: own.map((row) => `${plain(row.target)}, probability ${row.probability.toFixed(2)}`),
      mode: "markers",
      marker: {
        color,
        size: own.map((row) => (row.target === selected ? 14 : 9)),
        opacity: own.map((row) => (isLikely(row) ? 1 : 0.4)),
        symbol: up ? "triangle-up" : "triangle-down",
      },
      error_x: {
        type: "data",
        symmetric: false,
        array: own.map((row) => (row.high ?? row.effect) - row.effect),
        arrayminus: own.map((row) => row.effect - (row.low ?? row.effect)),
        color,
        thickness: 1,
        width: 0,
      },
      hovertemplate: "%{text}: %{x:+.3~g}<extra></extra>",
    };
  });
  const label = ({ target }: Responder) => {
    const name = plain(shortened(withAlias(target, aliases), 26));
    return target === selected ? `<b>${name}</b>` : name;
  };
  const title = rows.length < total ? `${rows.length} of ${total} responders` : "Responders";
  return {
    data,
    layout: {
      ...baseLayout(palette),
      ...LEGEND_ABOVE,
      hovermode: "y",
      xaxis: {
        ...axis(
          palette,
          `Effect of ${shortened(treatment, 24)} (${scaleName(facts).toLowerCase()})`,
        ),
        rangemode: "tozero",
        zeroline: true,
        zerolinecolor: palette.member,
      },
      yaxis: {
        ...axis(palette, title),
        range: [rows.length - 0.5, -0.5],
        tickvals: [...rows.keys()],
        ticktext: rows.map(label),
      },
    },
  };
}

import type { ReactNode } from "react";
import type { Palette } from "../ui/palette";

interface Props {
  /** What the figure shows. It names the file. */
  label: string;
  /** The figure as it stands, with its legend, in these colours: an `<svg>` element, or its markup. */
  picture: (palette: Palette) => ReactNode | Promise<string>;
}

/** The button that saves a figure as SVG or PNG. */
export function SaveFigure(_: Props) {
  return null;
}

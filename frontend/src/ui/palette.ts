import { alpha, toRgba, useComputedColorScheme } from "@mantine/core";

/** The colours of every figure. The hues are Okabe and Ito's, which colour-blind readers can tell apart. */
const LIGHT = {
  paper: "#ffffff",
  text: "#212529",
  muted: "#6c757d",
  grid: "#e9ecef",
  member: "#adb5bd",
  accent: "#0b7285",
  node: "#f1f8fa",
  activation: "#bf5000", // darkened, to be readable as text
  inhibition: "#0072b2",
  curves: ["#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5cc4", "#8c6d31"],
};

export type Palette = typeof LIGHT;

export const PALETTES: Record<"light" | "dark", Palette> = {
  light: LIGHT,
  dark: {
    paper: "#242424",
    text: "#e9ecef",
    muted: "#a6a7ab",
    grid: "#3b3b3b",
    member: "#767676",
    accent: "#66d9e8",
    node: "#263a3f",
    activation: "#ff9147",
    inhibition: "#56b4e9",
    curves: ["#2fd1a3", "#e79ac6", "#f0c442", "#8ecdf5", "#b197fc", "#c9a66b"],
  },
};

/** What a colour of one palette is in another, as transparent as before. */
export function recoloured(colour: string, from: Palette, to: Palette): string {
  if (from === to) return colour;
  const place = Object.values(from)
    .flat()
    .findIndex((own) => alpha(own, 1) === alpha(colour, 1));
  return alpha(Object.values(to).flat()[place] ?? colour, toRgba(colour).a);
}

export function usePalette(): Palette {
  return PALETTES[useComputedColorScheme("light", { getInitialValueInEffect: false })];
}

import { expect, test } from "vitest";
import { PALETTES } from "../ui/palette";
import { likelihoodFigure, stabilityFigure, stateFigure } from "./figures";

const palette = PALETTES.light;
const where = { variable: "a", series: "1", low: 0, high: 9 };

test("the forecast sets out from the last state", () => {
  const states = [1, 2].map((time) => ({ ...where, time, state: 2 * time }));
  const forecasts = [{ ...where, time: 3, forecast: 5 }];
  const { data } = stateFigure({ observations: [], states, forecasts }, "h", palette);
  expect(data.find(({ name }) => name === "Forecast")).toMatchObject({ x: [2, 3], y: [4, 5] });
});

test("the likelihood's line breaks between rounds", () => {
  const rows = [0, 1, 1].map((round, at) => ({
    round,
    iteration: at + 1,
    log_likelihood: -at,
    entries: 2,
  }));
  expect(likelihoodFigure(rows, palette).data).toMatchObject([{ x: [1] }, { x: [2, 3] }]);
});

test("a growing mode stands out, and stays in the picture", () => {
  const rows = [2, 0.5].map((real) => ({ real, imaginary: 0, modulus: real }));
  const { data, layout } = stabilityFigure(rows, palette);
  expect(data).toMatchObject([{ marker: { color: [palette.activation, palette.accent] } }]);
  expect(layout.xaxis?.range).toEqual([-2.2, 2.2]);
});

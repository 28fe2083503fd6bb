import { expect, test } from "vitest";
import { PALETTES } from "../ui/palette";
import type { Figure } from "./figure";
import { type Choices, forPaper, legendKey } from "./paper";

test("a saved figure keeps the legend's choices, its own shapes and the cursor", () => {
  const figure: Figure = {
    data: [
      { name: "a" },
      { name: "b", visible: "legendonly" },
      { name: "c", visible: "legendonly" },
    ],
    layout: { showlegend: false, shapes: [{ type: "circle" }] },
    onPaper: { showlegend: true },
  };
  const choices: Choices = new Map<string, true | "legendonly">([
    [legendKey({ name: "a" }), "legendonly"],
    [legendKey({ name: "b" }), true],
  ]);
  const { data, layout } = forPaper(figure, { height: 100, cursor: 0, choices }, PALETTES.light);
  expect(data.map((trace) => trace.visible)).toEqual([false, true, false]);
  expect(layout.shapes).toMatchObject([{ type: "circle" }, { type: "line", x0: 0, x1: 0 }]);
  expect(layout).toMatchObject({ showlegend: true, height: 340 });
});

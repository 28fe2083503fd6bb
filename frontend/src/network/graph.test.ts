import { describe, expect, test } from "vitest";
import type { Edge } from "../api/rows";
import { buildGraph, fullScale, isDrawable, neighbourhood, startingCut } from "./graph";

function chain(confidences: number[], drawn = true): Edge[] {
  return confidences.map((confidence, index) => ({
    source: `G${index}`,
    target: `G${index + 1}`,
    sign: 1,
    confidence,
    drawn,
  }));
}

describe("the edges shown at first", () => {
  test("are those that pass the threshold, when there are enough", () => {
    expect(startingCut(chain([...Array(20).fill(0.9), 0.3]), 0.6)).toBe(0.6);
  });

  test("include the next best when none passes", () => {
    const edges = chain(Array.from({ length: 30 }, (_, index) => 0.4 - index / 100));
    expect(buildGraph(edges, startingCut(edges, 0.5), []).edges).toHaveLength(12);
  });

  test("leave out weak edges that have no curve, but not strong ones", () => {
    expect(chain([0.9, 0.2], false).map((edge) => isDrawable(edge, 0.5))).toEqual([true, false]);
  });

  test("leave out a variable's effect on itself", () => {
    expect(isDrawable({ source: "G", target: "G", sign: 1, confidence: 1 }, 0.5)).toBe(false);
  });

  test("leave out weak edges far from the variable that was asked about", () => {
    const kept = chain([0.9, 0.2, 0.1]).filter((edge) => isDrawable(edge, 0.5, ["G3"]));
    expect(kept.map((edge) => edge.confidence)).toEqual([0.9, 0.1]);
  });
});

test("a node without an edge that passes is drawn only if asked for", () => {
  expect(buildGraph(chain([0.9, 0.2]), 0.5, ["alone"]).nodes).toEqual(["alone", "G0", "G1"]);
});

test("a neighbourhood reaches as many steps as asked, with and against the edges", () => {
  const sources = (steps: number) =>
    neighbourhood(chain(Array(6).fill(1)), ["G3"], steps).map((edge) => edge.source);
  expect(sources(1)).toEqual(["G2", "G3"]);
  expect(sources(2)).toEqual(["G1", "G2", "G3", "G4"]);
});

test("one extreme value does not set the scale, and zeros do not make it zero", () => {
  expect(fullScale([...Array(99).fill(-2), 1000])).toBe(2);
  expect(fullScale([0, 0])).toBe(1);
  expect(fullScale([])).toBe(1);
});

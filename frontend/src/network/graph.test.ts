import { describe, expect, test } from "vitest";
import type { Edge } from "../api/rows";
import { buildGraph, describeEdges, fullScale } from "./graph";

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
    expect(buildGraph(chain([...Array(20).fill(0.9), 0.3]), [], 0.6).startingCut).toBe(0.6);
  });

  test("include the next best when none passes", () => {
    const falling = Array.from({ length: 30 }, (_, index) => 0.4 - index / 100);
    const { edges, startingCut } = buildGraph(chain(falling), [], 0.5);
    expect(edges.filter((edge) => edge.confidence >= startingCut)).toHaveLength(12);
  });

  test("leave out weak edges that have no curve, but not strong ones", () => {
    const { edges, nodes } = buildGraph(chain([0.9, 0.2], false), ["alone"], 0.5);
    expect(edges).toHaveLength(1);
    expect(nodes).toEqual(["alone", "G0", "G1"]);
  });
});

describe("the sentence under the network", () => {
  const edges = chain([0.9, 0.8, 0.3]);

  test("adds up probabilities", () => {
    expect(describeEdges(edges, 0.5, "probability")).toBe(
      "3 edges shown, 1 weakly supported. The model expects about 2 of them to be real.",
    );
  });

  test.each(["frequency", "given", undefined] as const)("expects nothing of %s", (meaning) => {
    expect(describeEdges(edges, 0.5, meaning)).not.toMatch(/expects|real/);
  });
});

test("one extreme value does not set the scale, and zeros do not make it zero", () => {
  expect(fullScale([...Array(99).fill(-2), 1000])).toBe(2);
  expect(fullScale([0, 0])).toBe(1);
  expect(fullScale([])).toBe(1);
});

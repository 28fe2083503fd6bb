import { describe, expect, test } from "vitest";
import { describeEdge, describeEdges } from "./wording";

const edge = { source: "A", target: "B", sign: 1, confidence: 0.9 };

describe("the sentence under the network", () => {
  const edges = [0.9, 0.8, 0.3].map((confidence) => ({ ...edge, confidence }));

  test("adds up probabilities", () => {
    expect(describeEdges(edges, 0.5, "probability")).toBe(
      "3 edges shown, 1 weakly supported. The model expects about 2 of them to be real.",
    );
  });

  test.each(["frequency", "given", undefined] as const)("expects nothing of %s", (meaning) => {
    expect(describeEdges(edges, 0.5, meaning)).not.toMatch(/expects|real/);
  });
});

test("an edge says when it rewires only if it probably does", () => {
  const told = (rewiring: number | null) =>
    describeEdge({ ...edge, rewiring, rewiring_time: 0 }, true, { time_unit: "h" });
  expect(told(0.5)).toBe("A inhibits B (confidence 0.90; its strength changes after 0 h)");
  expect(told(0.4)).toBe("A inhibits B (confidence 0.90)");
  expect(told(null)).toBe(told(0.4));
});

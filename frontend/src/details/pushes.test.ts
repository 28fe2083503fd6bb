import { expect, test } from "vitest";
import type { Push } from "../api/rows";
import { mergePushes } from "./pushes";

function pulse(series: string, end: number, probability: number): Push {
  return { kind: "pulse", source: "p", target: "T", sign: 1, start: 0, series, end, probability };
}

test("the possible ends of one pulse add up, and the likeliest is kept", () => {
  const rows = [pulse("a", 9, 0.625), pulse("b", 3, 0.25), pulse("b", 6, 0.5)];
  expect(mergePushes(rows)).toEqual([pulse("b", 6, 0.75), pulse("a", 9, 0.625)]);
});

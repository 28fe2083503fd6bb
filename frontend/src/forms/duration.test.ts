import { expect, test } from "vitest";
import { roughly, secondsLeft } from "./duration";

test("times are worded roughly", () => {
  expect([0.2, 20, 60, 95, 380, 1400, 3100, 9000].map(roughly)).toEqual([
    "a few seconds",
    "under a minute",
    "about a minute",
    "about 2 minutes",
    "about 5 minutes",
    "about 25 minutes",
    "about 1 hour",
    "about 3 hours",
  ]);
});

test("the time left starts from the estimate and ends with the run's pace", () => {
  expect(secondsLeft(100, 0, 0)).toBe(100);
  expect(secondsLeft(100, 300, 0.5)).toBe(300);
  expect(secondsLeft(100, 300, 1)).toBe(0);
});

import { expect, test } from "vitest";
import { closerRequest } from "./closer";

const properties = { seed: {}, module: {}, around: {} };
const network = { name: "network", parameters: { properties } };

test("a module is looked up in its run, whose treatments and shared settings carry over", () => {
  const run = { id: "R", inputs: { data: "D", inputs: "S" }, parameters: { k: "5", seed: 7 } };
  expect(closerRequest(run, network, { module: "M3" })).toEqual({
    analysis: "network",
    inputs: { data: "D", inputs: "S", within: "R" },
    parameters: { seed: 7, module: "M3" },
  });
});

test("looking around a variable leaves the module that it was seen in", () => {
  const run = { id: "R", inputs: { data: "D", within: "Q" }, parameters: { module: "M3" } };
  const { inputs, parameters } = closerRequest(run, network, { around: "CLN2" });
  expect([inputs, parameters]).toEqual([{ data: "D" }, { around: "CLN2" }]);
});

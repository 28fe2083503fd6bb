import { expect, test } from "vitest";
import { fieldsOf, filledIn } from "./fields";

test("optional and enumerated parameters get the control of their type", () => {
  const fields = fieldsOf({
    properties: {
      max_order: { anyOf: [{ type: "null" }, { type: "integer" }], default: null },
      scale: { type: "string", enum: ["z", "none"], default: "z" },
      method: { type: "string", const: "elastic-net", default: "elastic-net" },
    },
  });
  expect(fields).toMatchObject([
    { label: "Max order", type: "integer", preset: null },
    { type: "choice", choices: ["z", "none"], preset: "z" },
    { type: "choice", choices: ["elastic-net"] },
  ]);
});

test("emptied fields are left out, but zero and false are sent", () => {
  expect(filledIn({ k: "", order: null, seed: 0, log: false })).toEqual({ seed: 0, log: false });
});

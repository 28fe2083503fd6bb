import { expect, test } from "vitest";
import { fieldsOf, filledIn } from "./fields";

test("optional and enumerated parameters get the control of their type", () => {
  const fields = fieldsOf({
    properties: {
      max_order: { anyOf: [{ type: "null" }, { type: "integer" }], default: null },
      scale: {
        title: "Group by",
        enum: ["z", "as-given"],
        words: { z: "Shape" },
        description: "With 'z', 'method' is unused. See 'modules'.",
        default: "z",
      },
      method: { title: "Method", type: "string", const: "auto", default: "auto" },
    },
  });
  expect(fields).toMatchObject([
    { label: "Max order", type: "integer", preset: null },
    {
      label: "Group by",
      help: "With “Shape”, “Method” is unused. See 'modules'.",
      choices: [
        { value: "z", label: "Shape" },
        { value: "as-given", label: "As given" },
      ],
      preset: "z",
    },
    { type: "choice", choices: [{ value: "auto", label: "Automatic" }] },
  ]);
});

test("emptied fields are left out, but zero and false are sent", () => {
  expect(filledIn({ k: "", order: null, seed: 0, log: false })).toEqual({ seed: 0, log: false });
});

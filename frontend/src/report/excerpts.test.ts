import { expect, test } from "vitest";
import { type Excerpt, sliceOf } from "./excerpts";

const HEAD: Excerpt = {
  table: "scores",
  where: [
    ["set", "eq", "a:b"],
    ["drawn", "eq", true],
  ],
  hasAllColumns: false,
  total: 5,
  columns: { node: ["x", "y", "z"], score: [3, 2, 1] },
};
const ASKED = { where: ["drawn:eq:true", "set:eq:a:b"], columns: "node", offset: 1, limit: 2 };

test("an excerpt answers for the rows and columns that it holds", () => {
  expect(sliceOf([HEAD], "scores", ASKED)).toEqual({ total: 5, columns: { node: ["y", "z"] } });
  const whole = { ...HEAD, total: 3, hasAllColumns: true };
  const all = { ...ASKED, columns: undefined, offset: 0, limit: 1000 };
  expect(sliceOf([whole], "scores", all).columns).toEqual(HEAD.columns);
});

test.each([
  { limit: 3 },
  { columns: "node,seed" },
  { columns: undefined },
  { where: ["set:eq:a:b"] },
  { where: ["drawn:eq:true", "set:eq:c"] },
])("it never answers in part: %o", (change) => {
  expect(() => sliceOf([HEAD], "scores", { ...ASKED, ...change })).toThrow("lacks rows");
});

test("a lower bound is answered from a higher one, and not the other way", () => {
  const ranked: Excerpt = { ...HEAD, where: [["score", "le", 3]], total: 3 };
  const upTo = (bound: number) => ({ ...ASKED, offset: 0, where: [`score:le:${bound}`] });
  expect(sliceOf([ranked], "scores", upTo(2))).toEqual({ total: 2, columns: { node: ["y", "z"] } });
  expect(() => sliceOf([ranked], "scores", upTo(4))).toThrow("lacks rows");
  expect(() => sliceOf([{ ...ranked, total: 5 }], "scores", upTo(2))).toThrow("lacks rows");
});

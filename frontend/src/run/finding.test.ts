import { expect, test } from "vitest";
import { entry, find } from "./finding";

const entries = [
  ...Array.from({ length: 1000 }, (_, n) => entry(`M1-${n}`, {})),
  entry("YPL256C", {}, "M1", ["cyclin", "CLN2"]),
  entry("xcln", {}),
  entry("m1", {}),
  entry("M1", {}),
];

test("an exact name comes first, however many others hold it", () => {
  expect(
    find(entries, " M1 ")
      .slice(0, 3)
      .map((hit) => hit.name),
  ).toEqual(["M1", "m1", "M1-0"]);
});

test("an alias that begins with the text comes before a name that only holds it", () => {
  expect(find(entries, "cln").map(({ name, alias }) => [name, alias])).toEqual([
    ["YPL256C", "CLN2"],
    ["xcln", undefined],
  ]);
});

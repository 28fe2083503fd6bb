import { expect, test } from "vitest";
import { pasted } from "./paste";
import { asText, type Column, filledDown, type Sheet } from "./sheet";

const blank = (...names: string[]): Sheet => ({
  unit: "",
  rows: names.map((sample) => ({
    sample,
    time: "",
    series: "",
    condition: "",
    batch: "",
    include: true,
  })),
});
const column = (sheet: Sheet | undefined, name: Column) => sheet?.rows.map((row) => row[name]);
const TOP = { row: 0, column: "time" } as const;

test("a block goes down and across from the cursor, and says what did not fit", () => {
  const result = pasted(blank("a", "b", "c"), { ...TOP, row: 1 }, "0\tWT\r\n5\tKO\r\n9\tKO\r\n");
  expect(column(result?.sheet, "time")).toEqual(["", "0", "5"]);
  expect(column(result?.sheet, "series")).toEqual(["", "WT", "KO"]);
  expect(result?.report).toBe("Filled 2 of 3 rows. 1 pasted row did not fit.");
});

test("a sheet with a header is matched by name, and gives its unit", () => {
  const text = "Time (h)\tsample\tinclude\n6\tc\tno\n0\ta\tyes\n3\tx\tyes";
  const result = pasted(blank("a", "b", "c"), { row: 2, column: "batch" }, text);
  expect(result?.report).toContain("'x'");
  expect(asText(result?.sheet as Sheet).split("\n")).toEqual([
    "sample\ttime (h)\tseries\tcondition\tbatch\tinclude",
    "a\t0\t\t\t\tyes",
    "b\t\t\t\t\tyes",
    "c\t6\t\t\t\tno",
  ]);
});

test("names without a header are matched too, but times are not taken for numbered samples", () => {
  expect(column(pasted(blank("a", "b"), TOP, "b\t5\na\t0")?.sheet, "time")).toEqual(["0", "5"]);
  expect(column(pasted(blank("1", "2"), TOP, "2\tx\n1\ty")?.sheet, "time")).toEqual(["2", "1"]);
});

test("a sheet under other headers is left to the reader", () => {
  expect(pasted(blank("a", "b"), TOP, "id\tday\tmouse\na\t0\tm1\nb\t1\tm1")).toBeNull();
});

test("filling down repeats a cell, or the cells down to it", () => {
  const sheet = pasted(blank("a", "b", "c", "d", "e"), TOP, "0\n5")?.sheet as Sheet;
  const second = { ...TOP, row: 1 };
  expect(column(filledDown(sheet, second), "time")).toEqual(["0", "5", "5", "5", "5"]);
  expect(column(filledDown(sheet, second, 0), "time")).toEqual(["0", "5", "0", "5", "0"]);
});

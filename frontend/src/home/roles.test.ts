import { expect, test } from "vitest";
import { objectionTo, withRoles } from "./roles";

function drop(files: Record<string, string>) {
  return withRoles(Object.entries(files).map(([name, text]) => new File([text], name)));
}

test("the files of a study are told apart", async () => {
  const dropped = await drop({
    "a.tsv": "sampleID\tsubject\ttime\n",
    "b.tsv": `subject,time,x\n${"1,2,3\n".repeat(50)}`,
    "c.csv": '"name","start","end"\r\n',
    "qpcr.tsv": "sampleID\tmeasurement1\tmeasurement2\n",
    "notes.txt": "Sown in May",
  });
  expect(dropped.map(({ role }) => role)).toEqual([
    "samples",
    "data",
    "inputs",
    "totals",
    "unused",
  ]);
  expect(objectionTo(dropped)).toBeUndefined();
  expect(objectionTo(dropped.slice(2))).toMatch("which file holds the measurements");
  expect(objectionTo([...dropped, ...dropped])).toMatch("Only one");
});

test.each([
  ["gal.SIF", "a pp b", "network"],
  ["string.tsv", "#node1\tnode2\tcombined_score", "network"],
  ["edges.csv", "Source,Target", "network"],
  ["qpcr.csv", "source,target,time,value", "data"],
  ["samples.csv", "gene,0,10", "data"],
])("%s alone", async (name, text, role) => {
  expect((await drop({ [name]: text }))[0]?.role).toBe(role);
});

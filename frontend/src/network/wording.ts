import type { Edge, Facts } from "../api/rows";
import { count, timeLabel } from "../ui/format";
import { rewires } from "./graph";

export function confidenceName({ confidence_meaning: meaning }: Facts): string {
  return meaning === "probability" ? "Probability" : "Confidence";
}

/** For a caption. */
export function atTime(time: number, { time_unit: unit }: Facts): string {
  return `At ${unit ? "" : "time "}${timeLabel(time, unit)}`;
}

/** For a caption. An only series needs no mention. */
export function inSeries(series: string, facts: Facts): string[] {
  return (facts.series?.length ?? 0) > 1 ? [`Series ${series}`] : [];
}

export function edgeCaveat({ level }: Facts): string {
  const modules = level === "modules" ? ", and an edge between modules is not gene regulation" : "";
  return `An edge means predictive influence, not binding${modules}.`;
}

export function verb(inhibits: boolean): string {
  return inhibits ? "inhibits" : "activates";
}

/** When the strength of an edge changes, if it probably does. */
export function rewiringTime(edge: Edge, { time_unit: unit }: Facts): string | undefined {
  if (!rewires(edge)) return undefined;
  return `after ${unit ? "" : "time "}${timeLabel(edge.rewiring_time ?? 0, unit)}`;
}

export function describeEdge(edge: Edge, inhibits: boolean, facts: Facts): string {
  const confidence = `${confidenceName(facts).toLowerCase()} ${edge.confidence.toFixed(2)}`;
  const when = rewiringTime(edge, facts);
  const change = when ? `; its strength changes ${when}` : "";
  const link = facts.directed === false ? "and" : edge.sign ? verb(inhibits) : "to";
  return `${edge.source} ${link} ${edge.target} (${confidence}${change})`;
}

/** What the edges on show amount to. Only probabilities may be added up to an expected count. */
export function describeEdges(
  shown: Edge[],
  threshold: number,
  meaning: Facts["confidence_meaning"],
): string {
  const weak = shown.filter((edge) => edge.confidence < threshold).length;
  const dashed = weak ? `, ${weak === shown.length ? "all" : weak} weakly supported` : "";
  const lead = `${count(shown.length, "edge")} shown${dashed}.`;
  if (meaning === "given") return `${lead} They are the structure that you gave.`;
  if (meaning !== "probability") {
    return `${lead} Confidence is how often an edge was selected, not a probability.`;
  }
  const expected = shown.reduce((sum, edge) => sum + edge.confidence, 0);
  const about =
    expected < 0.95 ? "less than one" : `about ${Math.round(expected).toLocaleString("en-US")}`;
  return shown.length ? `${lead} The model expects ${about} of them to be real.` : lead;
}

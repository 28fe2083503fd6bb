import type { Edge, Facts } from "../../api/rows";
import type { Selection } from "../../run/selection";
import type { Aliases } from "../../ui/aliases";
import type { Palette } from "../../ui/palette";
import type { Graph } from "../graph";
import type { Layout } from "../layout/layout";
import type { Key } from "./Legend";

/** Without more, an edge is coloured by its sign, dashed under the threshold, and described. */
export interface EdgeLook {
  inhibits: boolean;
  size: number;
  colour?: string;
  dashed?: boolean;
  title?: string;
}

/** How the network looks at one moment. Sizes run from 0 to 1. */
export interface Snapshot {
  edge: (edge: Edge, palette: Palette) => EdgeLook;
  nodeSize: (name: string) => number;
  /** The largest that a node gets at any time. Labels and edges keep clear of it, and so stay put. */
  peakSize?: (name: string) => number;
  nodeColour?: (name: string, palette: Palette) => string | undefined;
}

export type Marked = Pick<Selection, "node" | "source" | "also">;

export const UNMARKED: Marked = { node: null, source: null, also: [] };

/** All that a picture of a network shows, whatever its size and colours. */
export interface Portrait {
  graph: Graph;
  layout: Layout;
  facts: Facts;
  aliases: Aliases;
  snapshot: Snapshot;
  marked: Marked;
  /** What is shown, such as the time and the series. */
  caption: string[];
  /** More of it, for where the controls cannot be seen. */
  unseen?: string[];
  keys: (palette: Palette) => Key[];
  /** Sparkline paths by node. */
  courses?: ReadonlyMap<string, string>;
}

export function markedNodes({ node, source, also }: Marked): string[] {
  return [...new Set([source, node, ...also].flatMap((name) => name ?? []))];
}

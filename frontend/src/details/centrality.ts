import type { Centrality } from "../api/rows";
import { useChoice } from "../network/useChoice";

export const CENTRALITIES: Record<Centrality, { label: string; meaning: string }> = {
  importance: { label: "Importance", meaning: "How far a node has moved the others by this time." },
  out_strength: { label: "Out-strength", meaning: "The summed strength of the edges that leave." },
  in_strength: { label: "In-strength", meaning: "The summed strength of the edges that arrive." },
  pagerank: { label: "PageRank", meaning: "How often a walk upstream visits a node." },
  k_shell: { label: "k-shell", meaning: "How deep in the network's core a node lies." },
};

/** The measure by which nodes are ranked and sized. */
export function useCentrality() {
  return useChoice("size", CENTRALITIES, "importance");
}

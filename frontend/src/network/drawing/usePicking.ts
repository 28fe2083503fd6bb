import { useMemo } from "react";
import type { Edge } from "../../api/rows";
import { toggled, useSelection } from "../../run/selection";
import type { Marked } from "../picture/portrait";

/** The selection as a picture marks it. It keeps its identity while only the time moves. */
export function useMarked(): Marked {
  const [{ node, source, also }] = useSelection();
  return useMemo(() => ({ node, source: node && source, also }), [node, source, also]);
}

/** The ways in which a drawing changes the selection. */
export function usePicking() {
  const [selection, select] = useSelection();
  return {
    clear: () => selection.node !== null && select({ node: null, variable: null }),
    pickEdge: ({ source, target }: Edge) => select({ node: target, source, variable: null }),
    /** With `further`, adds the node to those picked, or takes it out again. */
    pickNode: (node: string, further: boolean) =>
      select(further ? toggled(selection, node) : { node, variable: null }),
  };
}

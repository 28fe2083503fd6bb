import { useMemo } from "react";
import type { Edge } from "../../api/rows";
import { useSelection } from "../../run/selection";
import type { Marked } from "../picture/portrait";

/** The selection as a picture marks it. It keeps its identity while only the time moves. */
export function useMarked(): Marked {
  const [{ node, source, also }] = useSelection();
  const text = JSON.stringify({ node, source: node && source, also });
  return useMemo(() => JSON.parse(text), [text]);
}

/** The ways in which a drawing changes the selection. */
export function usePicking() {
  const [{ node, also }, select] = useSelection();
  return {
    clear: () => node !== null && select({ node: null, variable: null }),
    pickEdge: ({ source, target }: Edge) => select({ node: target, source, variable: null }),
    /** With `further`, adds the node to those picked, or takes it out again. */
    pickNode(name: string, further: boolean) {
      const picked = further && node !== null ? [node, ...also] : [];
      const [first = null, ...rest] = picked.includes(name)
        ? picked.filter((other) => other !== name)
        : [...picked, name];
      select({ node: first, also: rest, variable: null });
    },
  };
}

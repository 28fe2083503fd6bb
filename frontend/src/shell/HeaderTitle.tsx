import type { ReactNode } from "react";
import { createPortal } from "react-dom";
import { useOutletContext } from "react-router";

/** Puts a page's title in the header, for pages that need all their height. */
export function HeaderTitle({ children }: { children: ReactNode }) {
  const slot = useOutletContext<HTMLElement | null>();
  return slot && createPortal(children, slot);
}

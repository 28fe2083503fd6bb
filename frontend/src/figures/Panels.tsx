import { SimpleGrid } from "@mantine/core";
import type { ReactNode } from "react";
import type { Run } from "../api/runs";

/** Of an analysis's main figures, as its report shows them. */
export interface FiguresProps {
  run: Run;
  /** The variables, sets or the like whose rows the report holds. */
  featured: string[];
}

/** Figures in two columns. */
export function Panels({ children }: { children: ReactNode }) {
  return (
    <SimpleGrid minColWidth={320} spacing="sm">
      {children}
    </SimpleGrid>
  );
}

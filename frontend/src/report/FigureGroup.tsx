import { Stack } from "@mantine/core";
import type { Run } from "../api/runs";
import { Guarded } from "../ui/Guarded";
import { Hint } from "../ui/Section";
import { GROUPS } from "./groups";

export interface Group {
  name: keyof typeof GROUPS;
  featured: string[];
  /** Whether the file had room for its rows. */
  fits: boolean;
}

export function FigureGroup({ run, name, featured, fits }: Group & { run: Run }) {
  const { title, Figures } = GROUPS[name];
  return (
    <div className="group">
      <h2>{title}</h2>
      {fits ? (
        <Guarded>
          <Stack gap="sm">
            <Figures run={run} featured={featured} />
          </Stack>
        </Guarded>
      ) : (
        <Hint>These figures need more data than a report holds. Tidenet's page shows them.</Hint>
      )}
    </div>
  );
}

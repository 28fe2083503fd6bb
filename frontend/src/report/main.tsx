/** The script of report.html. It draws the page's own figures from rows inside the file. */

import "@mantine/core/styles.css";
import { MantineProvider } from "@mantine/core";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { MemoryRouter } from "react-router";
import { cache } from "../api/cache";
import type { Run } from "../api/runs";
import { readTablesFrom } from "../api/tables";
import { theme, variables } from "../theme";
import { type Excerpt, sliceOf } from "./excerpts";
import { FigureGroup, type Group } from "./FigureGroup";

const { run, groups, excerpts }: { run: Run; groups: Group[]; excerpts: Excerpt[] } = JSON.parse(
  document.getElementById("results")?.textContent ?? "",
);

readTablesFrom(async (_, name, request) => sliceOf(excerpts, name, request));
cache.setDefaultOptions({ queries: { retry: false } });

createRoot(document.getElementById("figures") as HTMLElement).render(
  <MantineProvider theme={theme} cssVariablesResolver={variables} forceColorScheme="light">
    <QueryClientProvider client={cache}>
      <MemoryRouter>
        {groups.map((group) => (
          <FigureGroup key={group.name} run={run} {...group} />
        ))}
      </MemoryRouter>
    </QueryClientProvider>
  </MantineProvider>,
);

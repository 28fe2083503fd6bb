import { Group, Paper, Skeleton, Text, UnstyledButton } from "@mantine/core";
import { useInViewport } from "@mantine/hooks";
import { useCallback, useState } from "react";
import { factsOf, type Run } from "../api/runs";
import { readable, useModuleTerms } from "../enrichment/terms";
import { type ModuleData, moduleFigure } from "../figures/module";
import { Plot } from "../figures/Plot";
import { useCursor } from "../run/cursor";
import { moduleName, useSelection } from "../run/selection";
import { count } from "../ui/format";
import { type Palette, usePalette } from "../ui/palette";
import { Hint } from "../ui/Section";

const HEIGHT = 160;
const TOP_TERMS = 2;

export interface ModuleProps {
  run: Run;
  module: number;
  size: number;
  data: ModuleData;
}

export function ModuleCard({ selected, ...props }: ModuleProps & { selected: boolean }) {
  const palette = usePalette();
  const [, select] = useSelection();
  const name = moduleName(props.module);
  const terms = useModuleTerms(props.run);
  const top = terms
    ?.get(name)
    ?.slice(0, TOP_TERMS)
    .map(({ set }) => readable(set))
    .join(" · ");
  // Drawn once scrolled to, so that many modules open as fast as a few.
  const { ref, inViewport } = useInViewport();
  const [seen, setSeen] = useState(false);
  if (inViewport && !seen) setSeen(true);
  return (
    <Paper
      ref={ref}
      p="xs"
      style={{
        cursor: "pointer",
        ...(selected && { outline: `2px solid ${palette.accent}`, outlineOffset: -2 }),
      }}
      // On the press, as Plotly covers the page until the release and so swallows the click.
      onPointerDown={({ pointerType }) =>
        pointerType === "mouse" && !selected && select({ node: name, variable: null })
      }
    >
      <UnstyledButton
        w="100%"
        aria-pressed={selected}
        onClick={() => select({ node: name, variable: null })}
      >
        <Group justify="space-between">
          <Text size="sm" fw={600}>
            {name}
          </Text>
          <Hint>{count(props.size, "member")}</Hint>
        </Group>
        {terms && (
          <Text size="xs" c={top ? undefined : "dimmed"} title={top} truncate>
            {top ?? "No enriched set"}
          </Text>
        )}
      </UnstyledButton>
      {seen ? <ModulePlot {...props} height={HEIGHT} /> : <Skeleton height={HEIGHT} />}
    </Paper>
  );
}

export function ModulePlot({ run, module, data, height }: ModuleProps & { height: number }) {
  const facts = factsOf(run);
  const draw = useCallback((palette: Palette) => moduleFigure(data, facts, palette), [data, facts]);
  return (
    <Plot draw={draw} label={`Curves of ${moduleName(module)}`} height={height} {...useCursor()} />
  );
}

import { useCallback } from "react";
import { factsOf, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { courseFigure } from "../figures/course";
import { type FiguresProps, Panels } from "../figures/Panels";
import { Plot } from "../figures/Plot";
import { useAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import type { Palette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";

export function ChangeFigures({ run, featured }: FiguresProps) {
  const aliases = useAliases(run);
  return (
    <Panels>
      {featured.map((name) => (
        <Section key={name} title={withAlias(name, aliases)}>
          <Course run={run} name={name} height={190} />
        </Section>
      ))}
    </Panels>
  );
}

export function Course({ run, name, height }: { run: Run; name: string; height: number }) {
  const { rows } = useRows(run.id, "change_profiles", { where: [["variable", "eq", name]] });
  const unit = factsOf(run).time_unit;
  const title = `Course of ${withAlias(name, useAliases(run))}`;
  const draw = useCallback((palette: Palette) => courseFigure(rows, unit, palette), [rows, unit]);
  if (!rows.length)
    return <Hint>Courses are kept only for the leading variables of each test.</Hint>;
  return <Plot draw={draw} label={`Course of ${name}`} title={title} height={height} />;
}

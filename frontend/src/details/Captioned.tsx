import type { ReactNode } from "react";
import { factsOf, type Run } from "../api/runs";
import { Hint, Section } from "../ui/Section";

/** A still figure, with the words that go under it. */
export function Captioned(props: { title: string; caption: string; children: ReactNode }) {
  return (
    <Section title={props.title}>
      {props.children}
      <Hint>{props.caption}</Hint>
    </Section>
  );
}

/** For a caption: which series it is, if there are several. */
export function inSeries(run: Run, series: string): string {
  return (factsOf(run).series ?? []).length > 1 ? ` in series ${series}` : "";
}

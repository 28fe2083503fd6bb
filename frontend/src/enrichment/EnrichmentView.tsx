import { SimpleGrid } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import type { Run } from "../api/runs";
import { Findings } from "../run/Findings";
import { Workspace } from "../run/Workspace";
import { count, naturally } from "../ui/format";
import { Hint, Section } from "../ui/Section";
import { EnrichmentFigures } from "./EnrichmentFigures";
import { TermTable } from "./TermTable";
import { termsQuery } from "./terms";

export function EnrichmentView({ run }: { run: Run }) {
  const groups = [...useSuspenseQuery(termsQuery(run)).data].sort(([a], [b]) => naturally(a, b));
  return (
    <Workspace side={<Findings run={run} />}>
      <EnrichmentFigures run={run} />
      <Hint>
        {groups.length > 0 && "Click a set for the members that it shares with the group. "}
        Every test is under Tables.
      </Hint>
      <SimpleGrid minColWidth={380} spacing="sm">
        {groups.map(([group, terms]) => (
          <Section key={group} title={group} hint={count(terms.length, "enriched set")}>
            <TermTable terms={terms} />
          </Section>
        ))}
      </SimpleGrid>
    </Workspace>
  );
}

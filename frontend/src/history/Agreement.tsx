import { Button } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import type { Schemas } from "../api/client";
import { agreementQuery, hasTable, type Run } from "../api/runs";
import { count } from "../ui/format";
import { Section, Sentences } from "../ui/Section";

const UNLIKE_NODES =
  "Their edges cannot be matched, as their networks are not between the same modules.";

export function Agreement({ first, second }: { first: Run; second: Run }) {
  const { modules, edges } = useSuspenseQuery(agreementQuery(first, second)).data;
  const areNetworks = hasTable(first, "edges") && hasTable(second, "edges");
  const sentences = [
    ...(modules ? [ofModules(modules)] : []),
    ...(edges ? [ofEdges(edges)] : areNetworks ? [UNLIKE_NODES] : []),
  ];
  if (!sentences.length) return null;
  const picture = edges && (
    <Button
      component={Link}
      to={`/runs/${first.id}?tab=differences&run=${second.id}`}
      size="xs"
      variant="light"
    >
      Show on the network
    </Button>
  );
  return (
    <Section title="How far they agree" aside={picture}>
      <Sentences items={sentences} />
    </Section>
  );
}

function ofModules({ variables, rand_index }: Schemas["ModuleAgreement"]): string {
  return (
    `On the ${count(variables, "variable")} that both put in a module, their agreement is ` +
    `${rand_index.toFixed(2)}, where 1 is the same grouping and 0 is chance (adjusted Rand index).`
  );
}

function ofEdges({ both, opposite, only_first, only_second }: Schemas["EdgeAgreement"]): string {
  const signs = opposite ? ` (${opposite} with opposite signs)` : "";
  return (
    `With a confidence of 0.5 or more, the runs share ${count(both, "edge")}${signs}. ` +
    `This run has ${count(only_first, "edge")} of its own, and the other has ${count(only_second, "edge")}.`
  );
}

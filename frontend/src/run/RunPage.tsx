import { Anchor, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "react-router";
import { hasTable, type Run, runQuery, useLiveRun } from "../api/runs";
import { HeaderTitle } from "../shell/HeaderTitle";
import { Results } from "./Results";
import { Unfinished } from "./Unfinished";
import { useOrigin } from "./useOrigin";

export function RunPage() {
  const { id = "" } = useParams();
  const { data: run, error } = useLiveRun(id);
  const { title } = useOrigin(run);
  const { subject } = run;
  const { within, modules, model, network } = run.inputs;
  const earlier = within ?? modules ?? model ?? network ?? "";
  // An upload may stand here too, and then there is no such run.
  const { data: parent } = useQuery({
    ...runQuery(earlier),
    enabled: earlier !== "" && earlier !== subject?.id,
  });
  return (
    <>
      <title>{`${title} · Tidenet`}</title>
      <HeaderTitle>
        {subject && <Crumb to={`/${subject.kind}s/${subject.id}`} name={subject.file_name} />}
        {parent && <Crumb to={`/runs/${parent.id}`} name={nameOf(parent, run)} />}
        <Title size="md" lineClamp={1}>
          {title}
        </Title>
      </HeaderTitle>
      {run.status === "succeeded" ? <Results run={run} /> : <Unfinished run={run} lost={error} />}
    </>
  );
}

function nameOf(parent: Run, { inputs }: Run): string {
  if (hasTable(parent, "scores")) return "Diffusion";
  return hasTable(parent, "modules") && (inputs.within || inputs.modules)
    ? "All modules"
    : "Network";
}

function Crumb({ to, name }: { to: string; name: string }) {
  return (
    <>
      <Anchor component={Link} to={to} truncate>
        {name}
      </Anchor>
      <Text c="dimmed">/</Text>
    </>
  );
}

import { Anchor, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "react-router";
import { runQuery, useLiveRun } from "../api/runs";
import { HeaderTitle } from "../shell/HeaderTitle";
import { Results } from "./Results";
import { Unfinished } from "./Unfinished";
import { useOrigin } from "./useOrigin";

export function RunPage() {
  const { id = "" } = useParams();
  const { data: run, error } = useLiveRun(id);
  const { title, dataset } = useOrigin(run);
  const { within, model, network } = run.inputs;
  const earlier = within ?? model ?? network ?? "";
  // An upload may stand here too, and then there is no such run.
  const { data: parent } = useQuery({ ...runQuery(earlier), enabled: earlier !== "" });
  return (
    <>
      <title>{`${title} · Tidenet`}</title>
      <HeaderTitle>
        {dataset && <Crumb to={`/datasets/${dataset.id}`} name={dataset.file_name} />}
        {parent && <Crumb to={`/runs/${parent.id}`} name={within ? "All modules" : "Network"} />}
        <Title size="md" lineClamp={1}>
          {title}
        </Title>
      </HeaderTitle>
      {run.status === "succeeded" ? <Results run={run} /> : <Unfinished run={run} lost={error} />}
    </>
  );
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

import { Anchor, Text, Title } from "@mantine/core";
import { Link, useParams } from "react-router";
import { useLiveRun } from "../api/runs";
import { HeaderTitle } from "../shell/HeaderTitle";
import { Results } from "./Results";
import { Unfinished } from "./Unfinished";
import { useOrigin } from "./useOrigin";

export function RunPage() {
  const { id = "" } = useParams();
  const { data: run, error } = useLiveRun(id);
  const { title, dataset } = useOrigin(run);
  return (
    <>
      <title>{`${title} · Tidenet`}</title>
      <HeaderTitle>
        {dataset && (
          <>
            <Anchor component={Link} to={`/datasets/${dataset.id}`} ml="md" truncate>
              {dataset.file_name}
            </Anchor>
            <Text c="dimmed">/</Text>
          </>
        )}
        <Title size="md" flex="none">
          {title}
        </Title>
      </HeaderTitle>
      {run.status === "succeeded" ? <Results run={run} /> : <Unfinished run={run} lost={error} />}
    </>
  );
}

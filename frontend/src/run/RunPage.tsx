import { Anchor, Group, Text, Title } from "@mantine/core";
import { Link, useParams } from "react-router";
import { useLiveRun } from "../api/runs";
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
      <Group gap="xs" align="baseline">
        {dataset && (
          <>
            <Anchor component={Link} to={`/datasets/${dataset.id}`}>
              {dataset.file_name}
            </Anchor>
            <Text c="dimmed">/</Text>
          </>
        )}
        <Title size="h2">{title}</Title>
      </Group>
      {run.status === "succeeded" ? <Results run={run} /> : <Unfinished run={run} lost={error} />}
    </>
  );
}

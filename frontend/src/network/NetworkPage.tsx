import { Checkbox, Container, Grid, Stack, Table, Text, Title } from "@mantine/core";
import { useMutation, useSuspenseQuery } from "@tanstack/react-query";
import { useParams } from "react-router";
import { networkQuery, rereadNetwork } from "../api/uploads";
import { Questions } from "../details/Questions";
import { RunList } from "../run/RunList";
import { count } from "../ui/format";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Section, Sentences } from "../ui/Section";

const UNSTATED =
  "The file does not say whether edges have a direction. They are taken to lead from source to " +
  "target; each analysis has an option to say otherwise.";

/** An uploaded network: how it was read, and what can be asked of it. */
export function NetworkPage() {
  const { id = "" } = useParams();
  const { data: network } = useSuspenseQuery(networkQuery(id));
  const { file_name, nodes, edges, directed, columns, notes, first_edges, reading } = network;
  const turn = useMutation({
    mutationFn: (turned: boolean) =>
      rereadNetwork(id, { ...reading, orientation: turned ? "columns" : "auto" }),
  });
  const kind = directed === null ? "edge" : directed ? "directed edge" : "undirected edge";
  const carried = columns.slice(2).map((column) => `with ${column}s`);
  return (
    <Container size="lg" w="100%" px={0}>
      <title>{`${file_name} · Tidenet`}</title>
      <Title>{file_name}</Title>
      <Text c="dimmed" mb="sm">
        {[count(nodes, "node"), count(edges, kind), ...carried].join(" · ")}
      </Text>
      <Grid gap="sm">
        <Grid.Col span={{ base: 12, md: 6 }}>
          <Section title="How it was read">
            <Sentences items={directed === null ? [...notes, UNSTATED] : notes} />
            <Table
              fz="xs"
              verticalSpacing={3}
              data={{ head: ["Source", "Target"], body: first_edges, caption: "The first edges" }}
            />
            {network.is_matrix && (
              <Checkbox
                size="xs"
                label="The sources are in the columns"
                checked={reading.orientation === "columns"}
                disabled={turn.isPending}
                onChange={({ currentTarget }) => turn.mutate(currentTarget.checked)}
              />
            )}
            <ProblemAlert title="It cannot be read that way" problem={turn.error} />
          </Section>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 6 }}>
          <Stack gap="sm">
            <Questions network={id} />
            <Section title="Runs on this network">
              <RunList subject={id} />
            </Section>
          </Stack>
        </Grid.Col>
      </Grid>
    </Container>
  );
}

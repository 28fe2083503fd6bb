import { Checkbox, Table } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { UploadedNetwork } from "../api/uploads";
import { rereadNetwork } from "../api/uploads";
import { Folded } from "../ui/Folded";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Section, Sentences } from "../ui/Section";

const UNSTATED =
  "The file does not say whether edges have a direction. They are taken to lead from source to " +
  "target, unless you say otherwise.";

export function NetworkReading({ network }: { network: UploadedNetwork }) {
  const { id, directed, notes, first_edges, reading, is_matrix } = network;
  const turn = useMutation({
    mutationFn: (turned: boolean) =>
      rereadNetwork(id, { ...reading, orientation: turned ? "columns" : "auto" }),
  });
  return (
    <Section title="How it was read">
      <Sentences items={directed === null ? [...notes, UNSTATED] : notes} />
      {is_matrix && (
        <Checkbox
          size="xs"
          label="The sources are in the columns"
          checked={reading.orientation === "columns"}
          disabled={turn.isPending}
          onChange={({ currentTarget }) => turn.mutate(currentTarget.checked)}
        />
      )}
      <ProblemAlert title="It cannot be read that way" problem={turn.error} />
      <Folded label="The first edges">
        <Table
          fz="xs"
          verticalSpacing={3}
          data={{
            head: ["Source", "Target"],
            body: first_edges.map((edge) => [edge.source, edge.target]),
          }}
        />
      </Folded>
    </Section>
  );
}

import { Button, FileInput, Stack, Text } from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import { IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { type Incoming, type Reading, upload } from "../api/uploads";
import { ReadingFields } from "../forms/ReadingFields";
import { Refused } from "../forms/Refused";
import { Folded } from "../ui/Folded";
import { Guarded } from "../ui/Guarded";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Hint, Section } from "../ui/Section";

export function Upload() {
  const navigate = useNavigate();
  const [samples, setSamples] = useState<File | null>(null);
  const [reading, setReading] = useState<Reading>({});
  const [surplus, setSurplus] = useState(false);
  const send = useMutation({
    mutationFn: (incoming: Incoming) => upload("dataset", incoming),
    onMutate: () => setSurplus(false),
    onSuccess: ({ id }) => navigate(`/datasets/${id}`),
  });
  return (
    <Section title="Add your data">
      <Dropzone
        multiple={false}
        loading={send.isPending}
        inputProps={{ "aria-label": "Data file" }}
        onDrop={([file]) => file && send.mutate({ file, samples, reading })}
        onReject={() => setSurplus(true)}
      >
        <Stack align="center" ta="center" gap={4} py="md">
          <IconUpload size={30} stroke={1.5} color="var(--mantine-color-anchor)" />
          <Text fw={500}>Drop your table here, or click to choose one</Text>
          <Hint>
            CSV, TSV, Excel, GEO, GCT, featureCounts, QIIME, MetaPhlAn, Parquet or h5ad, as you
            saved it. You will see how it was read, and can correct that, before anything runs.
          </Hint>
        </Stack>
      </Dropzone>
      <ProblemAlert title="Nothing was added" problem={surplus && ONE_AT_A_TIME} />
      <Refused title="This file could not be read" attempt={send} />
      <FileInput
        size="xs"
        label="Sample sheet (optional)"
        description="Gives each sample's time, series or replicate. Choose it first, or add it afterwards."
        placeholder="Choose a file"
        clearable
        clearButtonProps={{ "aria-label": "Remove the sample sheet" }}
        value={samples}
        onChange={setSamples}
      />
      <Folded label="Say how to read the file">
        <Guarded>
          <ReadingFields reading={reading} onChange={setReading} />
        </Guarded>
      </Folded>
      {send.isError &&
        (samples !== send.variables.samples || reading !== send.variables.reading) && (
          <Button
            variant="default"
            onClick={() => send.mutate({ ...send.variables, samples, reading })}
          >
            Try again with these settings
          </Button>
        )}
    </Section>
  );
}

const ONE_AT_A_TIME = {
  cause: "Several files were dropped.",
  remedy: "Drop the data alone. A sample sheet goes in the field below.",
};

import { Button, FileInput, Stack, Text } from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import { IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { type Reading, upload } from "../api/uploads";
import { ReadingFields } from "../forms/ReadingFields";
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
    mutationFn: (file: File) => upload("dataset", { file, samples, ...reading }),
    onMutate: () => setSurplus(false),
    onSuccess: (id) => navigate(`/datasets/${id}`),
  });
  return (
    <Section title="Add your data">
      <Dropzone
        multiple={false}
        loading={send.isPending}
        inputProps={{ "aria-label": "Data file" }}
        onDrop={([file]) => file && send.mutate(file)}
        onReject={() => setSurplus(true)}
      >
        <Stack align="center" ta="center" gap={4} py="md">
          <IconUpload size={30} stroke={1.5} color="var(--mantine-color-anchor)" />
          <Text fw={500}>Drop a CSV or TSV file here, or click to choose one</Text>
          <Hint>
            A row for each variable with times in the header (0, 8min, alpha7), or a row for each
            sample with a time column.
          </Hint>
        </Stack>
      </Dropzone>
      <ProblemAlert title="Nothing was added" problem={surplus && ONE_AT_A_TIME} />
      <ProblemAlert title="This file could not be read" problem={send.error} />
      <FileInput
        size="xs"
        label="Sample sheet (optional)"
        description="Gives each sample's time, series or replicate. Choose it before the data."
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
      {send.isError && (
        <Button variant="default" onClick={() => send.mutate(send.variables)}>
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

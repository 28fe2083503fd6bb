import { Button, Group, Stack, Text } from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import { IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { type Reading, upload } from "../api/uploads";
import { ReadingFields } from "../forms/ReadingFields";
import { Refused } from "../forms/Refused";
import { Folded } from "../ui/Folded";
import { Guarded } from "../ui/Guarded";
import { Hint, Section } from "../ui/Section";
import { DroppedFiles } from "./DroppedFiles";
import { type Dropped, objectionTo, type Role, withRoles } from "./roles";

interface Request {
  dropped: Dropped[];
  reading: Reading;
}

/** One place for every file. One alone is read at once; of several, the user sees the roles first. */
export function Upload() {
  const navigate = useNavigate();
  const [dropped, setDropped] = useState<Dropped[]>([]);
  const [reading, setReading] = useState<Reading>({});
  const send = useMutation({
    mutationFn: add,
    onSuccess: ({ page, files }) => navigate(page, { state: { files } }),
  });
  const objection = objectionTo(dropped);
  const isSent =
    !send.isIdle && send.variables.dropped === dropped && send.variables.reading === reading;

  async function receive(files: File[]) {
    // While several wait to be added, a further one joins them.
    const waiting = dropped.length > 1 && send.isIdle ? dropped.map(({ file }) => file) : [];
    const byName = new Map([...waiting, ...files].map((file) => [file.name, file]));
    const next = await withRoles([...byName.values()]);
    setDropped(next);
    if (next.length === 1) send.mutate({ dropped: next, reading });
    else send.reset();
  }

  function clear() {
    setDropped([]);
    send.reset();
  }

  return (
    <Section title="Add your data">
      <Dropzone
        loading={send.isPending}
        inputProps={{ "aria-label": "Data file" }}
        onDrop={(files) => files.length && receive(files)}
      >
        <Stack align="center" ta="center" gap={4} py={dropped.length ? 0 : "sm"}>
          {!dropped.length && (
            <IconUpload size={30} stroke={1.5} color="var(--mantine-color-anchor)" />
          )}
          <Text fw={500}>Drop your files here, or click to choose them</Text>
          {!dropped.length && (
            <>
              <Text size="sm">
                A table of measurements, with its sample sheet and treatments if you have them. Or a
                network.
              </Text>
              <Hint>
                CSV, TSV, Excel, GEO, GCT, featureCounts, QIIME, MetaPhlAn, Parquet, h5ad, SIF,
                GraphML or STRING, as you saved it. You will see how it was read before anything
                runs.
              </Hint>
            </>
          )}
        </Stack>
      </Dropzone>
      <Refused title="This file could not be read" attempt={send} />
      {dropped.length > 0 && (
        <Stack gap="xs" inert={send.isPending}>
          <DroppedFiles dropped={dropped} onChange={setDropped} />
          <Group gap="xs" justify="flex-end">
            <Text size="sm" flex={1} role="status">
              {objection}
            </Text>
            <Button size="xs" variant="default" onClick={clear}>
              Clear
            </Button>
            <Button
              size="xs"
              variant={isSent ? "default" : "filled"}
              disabled={Boolean(objection)}
              onClick={() => send.mutate({ dropped, reading })}
            >
              {dropped.length > 1 ? "Add these files" : "Add this file"}
            </Button>
          </Group>
        </Stack>
      )}
      <Folded label="Say how to read the file">
        <Guarded>
          <ReadingFields reading={reading} onChange={setReading} />
        </Guarded>
      </Folded>
    </Section>
  );
}

/** The page to open, and the files that its main job is to start with. */
async function add({ dropped, reading }: Request) {
  const byRole = Object.fromEntries(dropped.map(({ role, file }) => [role, file]));
  const { data, network, samples, aliases, unused, ...files }: Partial<Record<Role, File>> = byRole;
  const kind = network ? "network" : "dataset";
  const { id } = await upload(kind, { file: (network ?? data) as File, samples, aliases, reading });
  return { page: `/${kind}s/${id}`, files };
}

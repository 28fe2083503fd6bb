import { Button, FileButton } from "@mantine/core";
import { IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { useNavigate } from "react-router";
import { type Incoming, upload } from "../api/uploads";
import { Refused } from "../forms/Refused";
import { Guarded } from "../ui/Guarded";
import { Section } from "../ui/Section";
import { UploadList } from "./UploadList";

/** Networks from elsewhere, which need no time course. */
export function Networks() {
  const navigate = useNavigate();
  const reset = useRef<() => void>(null);
  const send = useMutation({
    mutationFn: (incoming: Incoming) => upload("network", incoming),
    onSuccess: ({ id }) => navigate(`/networks/${id}`),
    // So that the same file can be chosen again once it is mended.
    onError: () => reset.current?.(),
  });
  const add = (
    <FileButton
      resetRef={reset}
      inputProps={{ "aria-label": "Network file" }}
      onChange={(file) => file && send.mutate({ file, reading: {} })}
    >
      {(props) => (
        <Button
          {...props}
          size="compact-xs"
          variant="subtle"
          leftSection={<IconUpload size={14} />}
          loading={send.isPending}
        >
          Add a network
        </Button>
      )}
    </FileButton>
  );
  return (
    <Section title="Your networks" aside={add}>
      <Refused title="This file could not be read" attempt={send} />
      <Guarded>
        <UploadList kind="network" />
      </Guarded>
    </Section>
  );
}

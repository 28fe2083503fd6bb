import { Button, Container, PasswordInput, Stack, Text } from "@mantine/core";
import { type SubmitEvent, useState } from "react";
import { pastedToken, storedToken, storeToken } from "../api/token";
import { Section } from "../ui/Section";

export function TokenPrompt() {
  const [text, setText] = useState("");

  function submit(event: SubmitEvent) {
    event.preventDefault();
    storeToken(pastedToken(text));
    location.reload();
  }

  return (
    <Container size="xs" w="100%" mt="xl">
      <title>Token needed · Tidenet</title>
      <Section title="Tidenet needs its token">
        <Stack component="form" onSubmit={submit}>
          <Text size="sm">
            {storedToken() && "The token that this browser has was not accepted. "}
            Open the link that <code>tidenet serve</code> printed, or paste it here.
          </Text>
          <PasswordInput
            label="Link or token"
            required
            autoFocus
            pattern="[ -~]+"
            value={text}
            onChange={(event) => setText(event.currentTarget.value)}
          />
          <Button type="submit">Continue</Button>
        </Stack>
      </Section>
    </Container>
  );
}

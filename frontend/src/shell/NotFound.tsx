import { Anchor, Stack, Title } from "@mantine/core";
import { Link } from "react-router";

export function NotFound() {
  return (
    <Stack align="center" mt="xl">
      <title>No such page · Tidenet</title>
      <Title>There is no page at this address</Title>
      <Anchor component={Link} to="/">
        Go to your data and runs
      </Anchor>
    </Stack>
  );
}

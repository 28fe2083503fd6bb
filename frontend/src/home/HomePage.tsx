import { Container, Grid, Stack, Text, Title } from "@mantine/core";
import { RunList } from "../run/RunList";
import { Guarded } from "../ui/Guarded";
import { Section } from "../ui/Section";
import { Examples } from "./Examples";
import { Networks } from "./Networks";
import { Upload } from "./Upload";
import { UploadList } from "./UploadList";

const UPLOADS = { base: 12, sm: 6, md: 3.5 };

export function HomePage() {
  return (
    <Container size="xl" w="100%" px={0} py="xs">
      <Stack gap="md">
        <div>
          <Title>See what moves together, and what drives it</Title>
          <Text c="dimmed">
            From genes, proteins or microbes measured over time to modules and a network that
            changes as time passes.
          </Text>
        </div>
        <Grid gap="sm">
          <Grid.Col span={{ base: 12, sm: 6 }} display="grid">
            <Upload />
          </Grid.Col>
          <Grid.Col span={{ base: 12, sm: 6 }} display="grid">
            <Examples />
          </Grid.Col>
          <Grid.Col span={UPLOADS}>
            <Section title="Your data">
              <Guarded>
                <UploadList kind="dataset" />
              </Guarded>
            </Section>
          </Grid.Col>
          <Grid.Col span={UPLOADS}>
            <Networks />
          </Grid.Col>
          <Grid.Col span={{ base: 12, md: 5 }}>
            <Section title="Recent runs">
              <Guarded>
                <RunList />
              </Guarded>
            </Section>
          </Grid.Col>
        </Grid>
      </Stack>
    </Container>
  );
}

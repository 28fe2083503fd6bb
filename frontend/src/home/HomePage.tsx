import { Container, Grid, Stack, Text, Title } from "@mantine/core";
import { RunList } from "../run/RunList";
import { Section } from "../ui/Section";
import { Examples } from "./Examples";
import { Networks } from "./Networks";
import { Upload } from "./Upload";
import { UploadList } from "./UploadList";

export function HomePage() {
  return (
    <Container size="lg" w="100%" py="sm">
      <Stack gap="md">
        <div>
          <Title>See what moves together, and what drives it</Title>
          <Text c="dimmed">
            From genes, proteins or microbes measured over time to modules and a network that
            changes as time passes.
          </Text>
        </div>
        <Grid>
          <Grid.Col span={{ base: 12, sm: 6 }} display="grid">
            <Upload />
          </Grid.Col>
          <Grid.Col span={{ base: 12, sm: 6 }} display="grid">
            <Examples />
          </Grid.Col>
          <Grid.Col span={{ base: 12, sm: 6 }}>
            <Stack>
              <Section title="Your data">
                <UploadList kind="dataset" />
              </Section>
              <Networks />
            </Stack>
          </Grid.Col>
          <Grid.Col span={{ base: 12, sm: 6 }}>
            <Section title="Recent runs">
              <RunList />
            </Section>
          </Grid.Col>
        </Grid>
      </Stack>
    </Container>
  );
}

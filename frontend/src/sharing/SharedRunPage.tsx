import { Badge, Text, Title } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { useParams } from "react-router";
import { NarrowPage } from "../account/parts";
import { runQuery } from "../api/runs";
import { Results } from "../run/Results";
import { useOrigin } from "../run/useOrigin";
import { HeaderTitle } from "../shell/HeaderTitle";
import { Section } from "../ui/Section";

/** All that a guest sees. */
export function SharedRunPage() {
  const { id = "" } = useParams();
  const { data: run } = useSuspenseQuery(runQuery(id));
  const { title } = useOrigin(run);
  return (
    <>
      <title>{`${title} · Tidenet`}</title>
      <HeaderTitle>
        <Title size="md" lineClamp={1}>
          {[run.subject?.file_name, title].filter(Boolean).join(" / ")}
        </Title>
        <Badge variant="default" tt="none" flex="none">
          Shared with you, read-only
        </Badge>
      </HeaderTitle>
      <Results run={run} />
    </>
  );
}

export function NotShared() {
  return (
    <NarrowPage title="Not shared">
      <Section title="This link does not work">
        <Text size="sm">It is incomplete or has been revoked. Ask its owner for a new one.</Text>
      </Section>
    </NarrowPage>
  );
}

import { Anchor, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Run } from "../api/runs";
import { HeaderTitle } from "../shell/HeaderTitle";

interface Props {
  run: Run;
  /** The run that lies between the upload and this page. */
  via: { id: string; name: string } | undefined;
  title: string;
  children?: ReactNode;
}

/** The title of a page about a run, after links back to where it came from. */
export function Trail({ run, via, title, children }: Props) {
  return (
    <>
      <title>{`${title} · Tidenet`}</title>
      <HeaderTitle>
        {run.subject && <Crumb to={homeOf(run)} name={run.subject.file_name} />}
        {via && <Crumb to={`/runs/${via.id}`} name={via.name} />}
        <Title size="md" lineClamp={1}>
          {title}
        </Title>
        {children}
      </HeaderTitle>
    </>
  );
}

/** The page that lists the run. */
export function homeOf({ subject }: Run): string {
  return subject ? `/${subject.kind}s/${subject.id}` : "/";
}

function Crumb({ to, name }: { to: string; name: string }) {
  return (
    <>
      <Anchor component={Link} to={to} truncate>
        {name}
      </Anchor>
      <Text c="dimmed">/</Text>
    </>
  );
}

import { Badge, Progress, Table } from "@mantine/core";
import { useSuspenseInfiniteQuery } from "@tanstack/react-query";
import { useAnalyses } from "../api/catalogue";
import { type Run, runsQuery } from "../api/runs";
import { RunActions } from "../history/RunActions";
import { particulars, plainTitle } from "../history/titles";
import { moment } from "../ui/format";
import { LinkCell, PagedList } from "../ui/PagedList";

const BADGES = {
  queued: { color: "gray", children: "Waiting" },
  succeeded: { color: "cyan", children: "Done" },
  failed: { color: "red", children: "Failed" },
  cancelled: { color: "gray", children: "Cancelled" },
};

/** The latest runs: all of them, or those on one upload. */
export function RunList({ subject }: { subject?: string }) {
  const query = useSuspenseInfiniteQuery(runsQuery(subject));
  return (
    <PagedList
      query={query}
      empty="Nothing has been run yet."
      row={(run) => <Row run={run} withFile={!subject} />}
    />
  );
}

function Row({ run, withFile }: { run: Run; withFile: boolean }) {
  const analyses = useAnalyses();
  const title = plainTitle(run, analyses);
  const about = [
    withFile && run.subject?.file_name,
    ...(run.name ? [title] : particulars(run, analyses)),
    run.stage || moment(run.created_at),
  ];
  return (
    <>
      <LinkCell to={`/runs/${run.id}`} name={run.name || title}>
        <span style={{ overflowWrap: "anywhere" }}>{about.filter(Boolean).join(" · ")}</span>
      </LinkCell>
      <Table.Td>
        {run.status === "running" ? (
          <Progress w={84} value={100 * run.progress} animated aria-label="Progress" />
        ) : (
          <Badge w={84} variant="light" tt="none" {...BADGES[run.status]} />
        )}
      </Table.Td>
      <Table.Td>
        <RunActions run={run} />
      </Table.Td>
    </>
  );
}

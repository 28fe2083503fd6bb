import { Badge, Progress, Table } from "@mantine/core";
import { useSuspenseInfiniteQuery } from "@tanstack/react-query";
import { deleteRun, type Run, runsQuery } from "../api/runs";
import { DeleteButton } from "../ui/DeleteButton";
import { moment } from "../ui/format";
import { LinkCell, PagedList } from "../ui/PagedList";
import { useOrigin } from "./useOrigin";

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
    <PagedList query={query} empty="Nothing has been run yet." row={(run) => <Row run={run} />} />
  );
}

function Row({ run }: { run: Run }) {
  const { title } = useOrigin(run);
  return (
    <>
      <LinkCell to={`/runs/${run.id}`} name={title}>
        {[run.subject?.file_name, run.stage || moment(run.created_at)].filter(Boolean).join(" · ")}
      </LinkCell>
      <Table.Td>
        {run.status === "running" ? (
          <Progress w={84} value={100 * run.progress} animated aria-label="Progress" />
        ) : (
          <Badge w={84} variant="light" tt="none" {...BADGES[run.status]} />
        )}
      </Table.Td>
      <Table.Td>
        <DeleteButton
          what="this run"
          consequence="Its results go with it; the data stay."
          onDelete={() => deleteRun(run.id)}
        />
      </Table.Td>
    </>
  );
}

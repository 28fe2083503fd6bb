import { Table } from "@mantine/core";
import { useSuspenseInfiniteQuery } from "@tanstack/react-query";
import { deleteUpload, type Subject, uploadsQuery } from "../api/uploads";
import { DeleteButton } from "../ui/DeleteButton";
import { count, moment } from "../ui/format";
import { LinkCell, PagedList } from "../ui/PagedList";

const LISTS = {
  dataset: {
    counted: ["variable", "sample"],
    empty: "Measurements that you add will be listed here.",
  },
  network: {
    counted: ["node", "edge"],
    empty: "An edge list, adjacency matrix, SIF, GraphML or STRING file needs no time course.",
  },
};

export function UploadList({ kind }: { kind: Subject }) {
  const { counted, empty } = LISTS[kind];
  return (
    <PagedList
      query={useSuspenseInfiniteQuery(uploadsQuery(kind))}
      empty={empty}
      row={({ id, file_name, created_at, counts }) => (
        <>
          <LinkCell to={`/${kind}s/${id}`} name={file_name}>
            {counted.map((noun) => `${count(counts[`${noun}s`] ?? 0, noun)} · `)}
            {moment(created_at)}
          </LinkCell>
          <Table.Td>
            <DeleteButton
              what={file_name}
              consequence="Its runs and their results go with it."
              onDelete={() => deleteUpload(kind, id)}
            />
          </Table.Td>
        </>
      )}
    />
  );
}

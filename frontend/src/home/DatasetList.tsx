import { Table } from "@mantine/core";
import { useSuspenseInfiniteQuery } from "@tanstack/react-query";
import { datasetsQuery, deleteDataset } from "../api/uploads";
import { DeleteButton } from "../ui/DeleteButton";
import { count, moment } from "../ui/format";
import { LinkCell, PagedList } from "../ui/PagedList";

export function DatasetList() {
  return (
    <PagedList
      query={useSuspenseInfiniteQuery(datasetsQuery)}
      empty="Files that you add will be listed here."
      row={({ id, file_name, created_at, counts: { variables = 0, samples = 0 } }) => (
        <>
          <LinkCell to={`/datasets/${id}`} name={file_name}>
            {count(variables, "variable")} · {count(samples, "sample")} · {moment(created_at)}
          </LinkCell>
          <Table.Td>
            <DeleteButton
              what={file_name}
              consequence="Its runs and their results go with it."
              onDelete={() => deleteDataset(id)}
            />
          </Table.Td>
        </>
      )}
    />
  );
}

import { Anchor, Button, Table, Text } from "@mantine/core";
import type { InfiniteData, UseSuspenseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { Hint } from "./Section";

interface Props<Item> {
  query: UseSuspenseInfiniteQueryResult<InfiniteData<{ items: Item[] }>>;
  empty: string;
  row: (item: Item) => ReactNode;
}

export function PagedList<Item extends { id: string }>({ query, empty, row }: Props<Item>) {
  const items = query.data.pages.flatMap((page) => page.items);
  if (!items.length) {
    return (
      <Text size="sm" c="dimmed">
        {empty}
      </Text>
    );
  }
  return (
    <>
      <Table horizontalSpacing={4} verticalSpacing={6}>
        <Table.Tbody>
          {items.map((item) => (
            <Table.Tr key={item.id}>{row(item)}</Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {query.hasNextPage && (
        <Button size="xs" variant="subtle" onClick={() => query.fetchNextPage()}>
          Show older
        </Button>
      )}
    </>
  );
}

export function LinkCell({
  to,
  name,
  children,
}: {
  to: string;
  name: string;
  children: ReactNode;
}) {
  return (
    <Table.Td w="100%">
      <Anchor component={Link} to={to} size="sm" fw={500}>
        {name}
      </Anchor>
      <Hint>{children}</Hint>
    </Table.Td>
  );
}

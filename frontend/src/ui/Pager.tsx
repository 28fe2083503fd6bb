import { Pagination } from "@mantine/core";

interface Props {
  total: number;
  size: number;
  offset: number;
  onChange: (offset: number) => void;
}

/** Hidden while everything fits on one page. */
export function Pager({ total, size, offset, onChange }: Props) {
  return (
    <Pagination
      size="sm"
      gap={4}
      hideWithOnePage
      total={Math.ceil(total / size)}
      value={offset / size + 1}
      onChange={(page) => onChange((page - 1) * size)}
      getControlProps={(control) => ({ "aria-label": `${control} page` })}
    />
  );
}

import { Anchor } from "@mantine/core";
import type { Run } from "../api/runs";
import { Alias } from "../ui/Alias";
import { shortened } from "../ui/format";
import { toggled, useSelection } from "./selection";
import { useNodeAliases } from "./variables";

/** A node's name, which selects it or, with Shift, adds it to the selection. */
export function NodeLink({ run, node }: { run: Run; node: string }) {
  const [selection, select] = useSelection();
  return (
    <Anchor
      component="button"
      inherit
      c="inherit"
      fw={600}
      ta="left"
      title={node}
      onClick={({ shiftKey }) =>
        select(shiftKey ? toggled(selection, node) : { node, variable: null })
      }
    >
      {shortened(node, 32)}
      <Alias>{useNodeAliases(run).get(node)}</Alias>
    </Anchor>
  );
}

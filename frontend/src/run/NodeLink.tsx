import { Anchor } from "@mantine/core";
import type { Run } from "../api/runs";
import { Alias } from "../ui/Alias";
import { shortened } from "../ui/format";
import { useSelection } from "./selection";
import { useNodeAliases } from "./variables";

/** A node's name, which selects it. */
export function NodeLink({ run, node }: { run: Run; node: string }) {
  const [, select] = useSelection();
  return (
    <Anchor
      component="button"
      inherit
      c="inherit"
      fw={600}
      ta="left"
      title={node}
      onClick={() => select({ node, variable: null })}
    >
      {shortened(node, 32)}
      <Alias>{useNodeAliases(run).get(node)}</Alias>
    </Anchor>
  );
}

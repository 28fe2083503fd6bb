import { Paper, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import type { Run } from "../api/runs";
import { useNodeAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { rounded } from "../ui/format";
import classes from "./RankedList.module.css";
import type { Ranked } from "./timeline";

interface Props {
  run: Run;
  items: Ranked[];
  chosen: string | null;
  /** `adds` is whether Shift was held. */
  onChoose: (node: string, adds: boolean) => void;
  /** Says what is ranked. */
  children: ReactNode;
}

/** A narrow column of nodes, each with a bar. */
export function RankedList({ run, items, chosen, onChoose, children }: Props) {
  const aliases = useNodeAliases(run);
  return (
    <Paper w={168} p="sm" component={Stack} gap="xs" visibleFrom="sm">
      {children}
      {/* Plain elements, as every row is drawn again at each time step. */}
      <nav aria-label="Ranking" className={classes.list}>
        {items.map(({ node, value, share }) => (
          <button
            key={node}
            type="button"
            className={`${classes.row} mantine-focus-auto`}
            title={withAlias(node, aliases)}
            aria-current={node === chosen}
            style={{ backgroundSize: `${100 * share}% 3px, 100% 3px` }}
            onClick={({ shiftKey }) => onChoose(node, shiftKey)}
          >
            <span>{node}</span>
            <span className={classes.value}>{rounded(value, 2)}</span>
            {aliases.has(node) && <span className={classes.alias}>{aliases.get(node)}</span>}
          </button>
        ))}
      </nav>
    </Paper>
  );
}

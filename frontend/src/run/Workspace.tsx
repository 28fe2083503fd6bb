import type { ReactNode } from "react";
import { Guarded } from "../ui/Guarded";
import { useSelection } from "./selection";
import classes from "./Workspace.module.css";

/** A picture, and beside it the details of whatever is selected there. */
export function Workspace({ children, side }: { children: ReactNode; side: ReactNode }) {
  const [{ node, source }] = useSelection();
  return (
    <div className={classes.workspace}>
      <div className={classes.main}>{children}</div>
      {/* Keyed, so that a new selection starts at the top. */}
      <aside key={JSON.stringify([node, source])} className={classes.side}>
        <Guarded>{side}</Guarded>
      </aside>
    </div>
  );
}

import type { ReactNode } from "react";
import { Guarded } from "../ui/Guarded";
import classes from "./Workspace.module.css";

/** A picture, and beside it the details of whatever is selected there. */
export function Workspace({ children, side }: { children: ReactNode; side: ReactNode }) {
  return (
    <div className={classes.workspace}>
      <div className={classes.main}>{children}</div>
      <aside className={classes.side}>
        <Guarded>{side}</Guarded>
      </aside>
    </div>
  );
}

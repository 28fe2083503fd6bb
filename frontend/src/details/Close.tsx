import { CloseButton } from "@mantine/core";
import { useSelection } from "../run/selection";

/** Clears the selection. */
export function Close() {
  const [, select] = useSelection();
  return <CloseButton aria-label="Close" onClick={() => select({ node: null, variable: null })} />;
}

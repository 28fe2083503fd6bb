import { useQuery } from "@tanstack/react-query";
import { useNavigate, useParams } from "react-router";
import { hasTable, type Run, runQuery, useLiveRun } from "../api/runs";
import { RunActions } from "../history/RunActions";
import { homeOf, Trail } from "../history/Trail";
import { ShareButton } from "../sharing/ShareButton";
import { Results } from "./Results";
import { Unfinished } from "./Unfinished";
import { useOrigin } from "./useOrigin";

export function RunPage() {
  const { id = "" } = useParams();
  const { data: run, error } = useLiveRun(id);
  const navigate = useNavigate();
  const { title } = useOrigin(run);
  const { subject } = run;
  const { within, modules, model, network } = run.inputs;
  const earlier = within ?? modules ?? model ?? network ?? "";
  // An upload may stand here too, and then there is no such run.
  const { data: parent } = useQuery({
    ...runQuery(earlier),
    enabled: earlier !== "" && earlier !== subject?.id,
  });
  return (
    <>
      <Trail run={run} via={parent && { id: parent.id, name: nameOf(parent, run) }} title={title}>
        <RunActions run={run} onDeleted={() => navigate(homeOf(run), { replace: true })} />
        <ShareButton run={run} />
      </Trail>
      {run.status === "succeeded" ? <Results run={run} /> : <Unfinished run={run} lost={error} />}
    </>
  );
}

function nameOf(parent: Run, { inputs }: Run): string {
  if (parent.name) return parent.name;
  if (hasTable(parent, "scores")) return "Diffusion";
  return hasTable(parent, "modules") && (inputs.within || inputs.modules)
    ? "All modules"
    : "Network";
}

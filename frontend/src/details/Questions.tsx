import { isGuest } from "../api/guest";
import { AnalysisForm } from "../forms/AnalysisForm";
import { AnalysisList } from "../forms/AnalysisList";

/** A form for every analysis of a network. `network` is the id of its upload or its run. */
export function Questions({ network }: { network: string }) {
  if (isGuest()) return null;
  return (
    <AnalysisList
      title="Ask this network"
      kind="network"
      form={(analysis) => <AnalysisForm analysis={analysis} subject={network} />}
    />
  );
}

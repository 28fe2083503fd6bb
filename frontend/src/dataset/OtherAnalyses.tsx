import { AnalysisForm } from "../forms/AnalysisForm";
import { AnalysisList } from "../forms/AnalysisList";

const NEED_NO_TIMES = ["predict-expression"];

interface Props {
  dataset: string;
  /** Why nothing can be run yet, if so. */
  obstacle?: string;
  /** The same, for the analyses that need times. */
  timedObstacle?: string;
}

/** A form for every analysis that takes a dataset. */
export function OtherAnalyses({ dataset, obstacle, timedObstacle }: Props) {
  return (
    <AnalysisList
      title="Other analyses"
      kind="dataset"
      form={(analysis) => (
        <AnalysisForm
          analysis={analysis}
          subject={dataset}
          obstacle={NEED_NO_TIMES.includes(analysis.name) ? obstacle : timedObstacle}
        />
      )}
    />
  );
}

import { useRows } from "../api/tables";
import { inSeries } from "../details/Captioned";
import { type FiguresProps, Panels } from "../figures/Panels";
import { useSeries } from "../run/SeriesPicker";
import { Hint } from "../ui/Section";
import { ForecastPanel } from "./ForecastPanel";
import { FORECAST_BAND } from "./figures";
import { ResponsePanel } from "./ResponsePanel";
import { ResponsePicture } from "./ResponsePicture";

/** Featured are an intervention, and then those who respond most to it. */
export function ResponseFigures({ run, featured: [intervention = "", ...nodes] }: FiguresProps) {
  return (
    <>
      <ResponsePicture run={run} intervention={intervention} still />
      <Panels>
        {nodes.map((node) => (
          <ResponsePanel key={node} run={run} intervention={intervention} node={node} />
        ))}
      </Panels>
    </>
  );
}

export function ForecastFigures({ run, featured }: FiguresProps) {
  const series = useSeries(run);
  return (
    <>
      <Hint>
        Data and forecast{inSeries(run, series)}. {FORECAST_BAND}
      </Hint>
      <Panels>
        {featured.map((name) => (
          <Forecast key={name} run={run} name={name} />
        ))}
      </Panels>
    </>
  );
}

function Forecast({ run, name }: { run: FiguresProps["run"]; name: string }) {
  const where = [
    ["series", "eq", useSeries(run)],
    ["variable", "eq", name],
  ] as const;
  const { rows } = useRows(run.id, "projections", { where });
  return <ForecastPanel run={run} name={name} course={rows} tall={false} />;
}

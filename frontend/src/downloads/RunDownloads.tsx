import { useQuery } from "@tanstack/react-query";
import { downloadNetwork, downloadWhole } from "../api/exports";
import { isGuest } from "../api/guest";
import { factsOf, hasTable, type Run, thresholdOf } from "../api/runs";
import { isDrawable, startingCut } from "../network/graph";
import { bestEdgesQuery } from "../network/useGraph";
import { useSeries } from "../run/SeriesPicker";
import { useSetting } from "../run/selection";
import { rounded } from "../ui/format";
import { DownloadMenu, networkOffers, type Offers, stemOf } from "./DownloadMenu";

export function RunDownloads({ run }: { run: Run }) {
  const stem = [run.subject && stemOf(run.subject.file_name), run.analysis]
    .filter(Boolean)
    .join("-");
  const whole = [
    {
      name: "Report",
      hint: "Figures, settings and methods",
      download: () => downloadWhole(run.id, "report.html", stem),
    },
    {
      name: "All tables",
      hint: "For Excel, with the columns' meanings",
      download: () => downloadWhole(run.id, "tables.xlsx", stem),
    },
  ];
  return <DownloadMenu groups={[{ offers: whole }, ...useNetworkOffers(run, stem)]} />;
}

/** The network that the run found, as the page is set to show it, or the one that it was given. */
function useNetworkOffers(run: Run, stem: string): Offers[] {
  const shown = useSeries(run);
  const confidence = useSlider(run);
  const offers = (query = {}, course = "") =>
    networkOffers(
      (format) => downloadNetwork("runs", { path: { id: run.id, format }, query }, stem),
      course,
    );
  if (run.inputs.network || run.inputs.model) {
    if (isGuest()) return [];
    const isOfTheWhole = hasTable(run, "mechanisms") || hasTable(run, "alignment");
    const label = isOfTheWhole ? "The network" : "The whole network, with these results";
    return [{ label, offers: offers() }];
  }
  if (!hasTable(run, "edges")) return [];
  const all = hasTable(run, "effects") ? (factsOf(run).series ?? []) : [];
  const series = all.find((name) => name === shown);
  const course = all.length > 1 ? `, over time in series ${series}` : series && ", over time";
  const label = `Network, from a confidence of ${rounded(confidence, 2)}`;
  return [{ label, offers: offers({ confidence, series }, course) }];
}

/** Where the confidence slider stands. Unmoved, that is below the threshold if few edges pass it. */
function useSlider(run: Run): number {
  const cut = Number.parseFloat(useSetting("cut")[0] ?? "");
  const threshold = thresholdOf(run);
  const { data: start = threshold } = useQuery({
    ...bestEdgesQuery(run),
    enabled: hasTable(run, "edges"),
    select({ rows }) {
      const drawable = rows.filter((row) => isDrawable(row, threshold));
      return startingCut(drawable, threshold);
    },
  });
  return cut >= 0 && cut <= 1 ? cut : start;
}

import {
  type Icon,
  IconAffiliate,
  IconArrowsDiff,
  IconChartBar,
  IconChartDots,
  IconChartLine,
  IconDice5,
  IconFlask,
  IconGridDots,
  IconListDetails,
  IconPill,
  IconRipple,
  IconTable,
  IconTags,
  IconTimeline,
  IconTopologyStar3,
  IconTrendingUp,
  IconWaveSine,
} from "@tabler/icons-react";
import type { ComponentType } from "react";
import { isGuest } from "../api/guest";
import { factsOf, hasTable, type Run } from "../api/runs";
import { ChangesView } from "../changes/ChangesView";
import { DifferencesView } from "../differences/DifferencesView";
import { DiffusionView } from "../diffusion/DiffusionView";
import { NeighborsView } from "../diffusion/NeighborsView";
import { EnrichmentView } from "../enrichment/EnrichmentView";
import { ExpressionView } from "../expression/ExpressionView";
import { FunctionView } from "../function/FunctionView";
import { HeatmapView } from "../heatmap/HeatmapView";
import { hasHeatmap } from "../heatmap/useCells";
import { MechanismView } from "../mechanism/MechanismView";
import { ModulesView } from "../modules/ModulesView";
import { DynamicNetworkView } from "../network/DynamicNetworkView";
import { StaticNetworkView } from "../network/StaticNetworkView";
import { StatesView } from "../states/StatesView";
import { TablesView } from "../tables/TablesView";
import { TreatmentsView } from "../treatments/TreatmentsView";
import { ForecastView } from "../whatif/ForecastView";
import { WhatIfView } from "../whatif/WhatIfView";
import { SummaryView } from "./SummaryView";
import { hasNetwork } from "./variables";

interface View {
  tab: string;
  Icon: Icon;
  suits: (run: Run) => boolean;
  Component: ComponentType<{ run: Run }>;
}

/** The tabs of a finished run, chosen by the tables that it has. The first that suits opens. */
export const VIEWS: View[] = [
  {
    tab: "responses",
    Icon: IconFlask,
    suits: (run) => hasTable(run, "responses"),
    Component: WhatIfView,
  },
  {
    tab: "forecast",
    Icon: IconTimeline,
    suits: (run) => hasTable(run, "projections"),
    Component: ForecastView,
  },
  {
    tab: "predictions",
    Icon: IconChartDots,
    suits: (run) => hasTable(run, "accuracy"),
    Component: ExpressionView,
  },
  {
    tab: "network",
    Icon: IconTopologyStar3,
    suits: (run) => hasTable(run, "effects"),
    Component: DynamicNetworkView,
  },
  {
    tab: "network",
    Icon: IconTopologyStar3,
    suits: (run) => hasNetwork(run) && !hasTable(run, "effects"),
    Component: StaticNetworkView,
  },
  {
    tab: "treatments",
    Icon: IconPill,
    suits: (run) => hasTable(run, "effects") && Boolean(factsOf(run).inputs?.length),
    Component: TreatmentsView,
  },
  {
    tab: "modules",
    Icon: IconChartLine,
    suits: (run) => hasTable(run, "module_curves"),
    Component: ModulesView,
  },
  { tab: "heat_map", Icon: IconGridDots, suits: hasHeatmap, Component: HeatmapView },
  {
    tab: "differences",
    Icon: IconArrowsDiff,
    suits: (run) => hasNetwork(run) && (!isGuest() || hasTable(run, "effects")),
    Component: DifferencesView,
  },
  {
    tab: "changes",
    Icon: IconTrendingUp,
    suits: (run) => hasTable(run, "changes"),
    Component: ChangesView,
  },
  {
    tab: "states",
    Icon: IconWaveSine,
    suits: (run) => hasTable(run, "states"),
    Component: StatesView,
  },
  {
    tab: "diffusion",
    Icon: IconRipple,
    suits: (run) => hasTable(run, "scores"),
    Component: DiffusionView,
  },
  {
    tab: "neighbours",
    Icon: IconAffiliate,
    suits: (run) => hasTable(run, "neighbors"),
    Component: NeighborsView,
  },
  {
    tab: "mechanism",
    Icon: IconDice5,
    suits: (run) => hasTable(run, "mechanisms"),
    Component: MechanismView,
  },
  {
    tab: "comparison",
    Icon: IconDice5,
    suits: (run) => hasTable(run, "alignment"),
    Component: MechanismView,
  },
  {
    tab: "function",
    Icon: IconTags,
    suits: (run) => hasTable(run, "calls"),
    Component: FunctionView,
  },
  {
    tab: "enrichment",
    Icon: IconChartBar,
    suits: (run) => hasTable(run, "enrichment"),
    Component: EnrichmentView,
  },
  { tab: "summary", Icon: IconListDetails, suits: () => true, Component: SummaryView },
  { tab: "tables", Icon: IconTable, suits: () => true, Component: TablesView },
];

import type { ComponentType } from "react";
import { ChangeFigures } from "../changes/ChangeFigures";
import { DetailFigures } from "../details/DetailFigures";
import { DiffusionFigures, NeighborFigures } from "../diffusion/DiffusionFigures";
import { EnrichmentFigures } from "../enrichment/EnrichmentFigures";
import { ExpressionFigures } from "../expression/ExpressionFigures";
import type { FiguresProps } from "../figures/Panels";
import { FunctionFigures } from "../function/FunctionFigures";
import { ComparisonFigures, MechanismFigures } from "../mechanism/MechanismFigures";
import { ModuleFigures } from "../modules/ModuleFigures";
import { NetworkFigures } from "../network/NetworkFigures";
import { StateFigures } from "../states/StateFigures";
import { ForecastFigures, ResponseFigures } from "../whatif/WhatIfFigures";

/** `analyses/report/figures.py` chooses among these, and lists the rows that each one reads. */
export const GROUPS = {
  network: { title: "Network", Figures: NetworkFigures },
  effects: { title: "Effects over time", Figures: DetailFigures },
  modules: { title: "Modules", Figures: ModuleFigures },
  changes: { title: "The clearest changes over time", Figures: ChangeFigures },
  states: { title: "States and forecasts", Figures: StateFigures },
  responses: { title: "Responses", Figures: ResponseFigures },
  forecasts: { title: "The first forecasts", Figures: ForecastFigures },
  predictions: { title: "Predictions", Figures: ExpressionFigures },
  diffusion: { title: "Diffusion", Figures: DiffusionFigures },
  neighbors: { title: "Neighbours", Figures: NeighborFigures },
  mechanism: { title: "Mechanism", Figures: MechanismFigures },
  comparison: { title: "Comparison", Figures: ComparisonFigures },
  function: { title: "Predicted labels", Figures: FunctionFigures },
  enrichment: { title: "Enrichment", Figures: EnrichmentFigures },
} satisfies Record<string, { title: string; Figures: ComponentType<FiguresProps> }>;

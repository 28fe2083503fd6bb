/** The columns that the page reads from the table of `enrich`. */

export interface Term {
  module: string | number;
  set: string;
  overlap: number;
  q_value: number;
  fold: number;
  module_size: number;
  members: string | null;
}

export interface EnrichmentRows {
  enrichment: Term;
}

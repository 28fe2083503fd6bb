/** The columns that the page reads from the tables of `diffuse` and `neighbors`. */

export interface Score {
  set: string;
  node: string;
  score: number;
  signed_score: number;
  z_score: number | null;
  p_value: number | null;
  q_value: number | null;
  seed: boolean;
  drawn: boolean;
}

export interface ScoreCourse {
  set: string;
  node: string;
  time: number;
  score: number;
}

export interface Neighbor {
  origin: string;
  node: string;
  distance: number;
  via: string;
  drawn: boolean;
}

export interface DiffusionRows {
  scores: Score;
  score_courses: ScoreCourse;
  seed_sets: { set: string; seeds: number; reached: number; significant: number };
  neighbors: Neighbor;
  origins: { origin: string; neighbors: number };
}

/** The false discovery rate at which a node stands out. */
export const FDR = 0.05;

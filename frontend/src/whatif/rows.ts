/** The columns that the page reads from the tables of `simulate`. */

import type { Edge } from "../api/rows";

interface Change {
  intervention: string;
  variable: string;
  change: number;
  low: number;
  high: number;
  unperturbed: number;
  size: number;
}

export interface Response extends Change {
  probability: number;
  peak: number;
  half_time: number | null;
  set: boolean;
  extrapolated: boolean;
}

export interface ResponseCourse extends Change {
  time: number;
}

export interface Reach {
  intervention: string;
  reach: number;
  responders: number;
}

export interface Projection {
  series: string;
  time: number;
  variable: string;
  level: number | null;
  forecast: number | null;
  low: number | null;
  high: number | null;
  extrapolated: boolean;
}

export interface WhatIfRows {
  equations: { target: string };
  responses: Response;
  response_courses: ResponseCourse;
  reach: Reach;
  routes: Edge;
  projections: Projection;
}

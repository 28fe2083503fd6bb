import type { FiguresProps } from "../figures/Panels";
import { NeighborPicture } from "./NeighborPicture";
import { ScorePicture } from "./ScorePicture";

export function DiffusionFigures({ run, featured }: FiguresProps) {
  return featured.map((set) => <ScorePicture key={set} run={run} set={set} still />);
}

export function NeighborFigures({ run, featured }: FiguresProps) {
  return featured.map((origin) => <NeighborPicture key={origin} run={run} origin={origin} still />);
}

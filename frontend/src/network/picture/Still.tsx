import type { Palette } from "../../ui/palette";
import { at, stretched } from "../layout/layout";
import { isWithin, type Size } from "./geometry";
import { flowKeys } from "./Legend";
import type { Portrait } from "./portrait";
import { Scene } from "./Scene";
import { fullCaption, Sheet } from "./Sheet";
import { setStage } from "./stage";

const UNIT = { width: 1, height: 1 };

/** Shrinks a still picture to the column that it stands in. */
export const FITTED = { maxWidth: "100%", height: "auto" };

/** The whole network, however it is zoomed on the screen, with the nodes dragged out of sight too. */
export function wholeStage(portrait: Portrait, area: Size, mostLetters: number) {
  const { graph, snapshot } = portrait;
  const shown = new Map(graph.nodes.map((name) => [name, at(portrait.layout, name)]));
  const layout = [...shown.values()].every((p) => isWithin(p, UNIT)) ? shown : stretched(shown);
  const peakSize = snapshot.peakSize ?? snapshot.nodeSize;
  return setStage({ ...portrait, layout, peakSize, area, mostLetters });
}

interface Props {
  portrait: Portrait;
  palette: Palette;
  style?: typeof FITTED;
}

/** The network as a figure for a paper. More nodes get a larger sheet, and so more of them a label. */
export function Still({ portrait, palette, style }: Props) {
  const width = Math.round(
    Math.min(1600, Math.max(720, 68 * Math.sqrt(portrait.graph.nodes.length))),
  );
  const area = { width, height: Math.round(width / 1.45) };
  return (
    <Sheet
      role="img"
      aria-label={["Network", ...portrait.caption].join(", ")}
      style={style}
      area={area}
      caption={fullCaption(portrait, width)}
      legend={flowKeys(portrait.keys(palette), width)}
      palette={palette}
    >
      <Scene portrait={portrait} stage={wholeStage(portrait, area, 40)} palette={palette} />
    </Sheet>
  );
}

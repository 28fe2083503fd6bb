import type { Facts } from "../../api/rows";
import type { Palette } from "../../ui/palette";
import { atTime } from "../wording";
import { flowKeys, PADDING, ROW } from "./Legend";
import type { Portrait, Snapshot } from "./portrait";
import { Scene } from "./Scene";
import { fullCaption, Sheet } from "./Sheet";
import { type FITTED, wholeStage } from "./Still";

const MOST_FRAMES = 6;
const COLUMNS = 3;
const PANEL = { width: 380, height: 290 };

export interface Frame {
  time: number;
  label: string;
  snapshot: Snapshot;
}

/** The first time, the last, and others evenly between. */
export function framesOf(times: number[], at: (time: number) => Snapshot, facts: Facts): Frame[] {
  const frames = Math.min(MOST_FRAMES, times.length);
  const step = (times.length - 1) / Math.max(1, frames - 1);
  return Array.from({ length: frames }, (_, frame) => {
    const time = times[Math.round(frame * step)] ?? 0;
    return { time, label: atTime(time, facts), snapshot: at(time) };
  });
}

interface Props {
  /** Its caption names no time. */
  portrait: Portrait;
  frames: Frame[];
  palette: Palette;
  style?: typeof FITTED;
}

/** The network at several times as one figure, on the same positions and scales. */
export function Strip({ portrait, frames, palette, style }: Props) {
  const columns = frames.length === 4 ? 2 : Math.min(COLUMNS, frames.length);
  const tall = PANEL.height + ROW;
  const area = { width: columns * PANEL.width, height: Math.ceil(frames.length / columns) * tall };
  const stage = wholeStage(portrait, PANEL, 18);
  return (
    <Sheet
      role="img"
      aria-label="Snapshots of the network over time"
      style={style}
      area={area}
      caption={fullCaption(portrait, area.width)}
      legend={flowKeys(portrait.keys(palette), area.width)}
      palette={palette}
    >
      {frames.map(({ time, label, snapshot }, place) => (
        <g
          key={time}
          transform={`translate(${(place % columns) * PANEL.width},${Math.floor(place / columns) * tall})`}
        >
          <rect
            x={2}
            y={2}
            width={PANEL.width - 4}
            height={tall - 4}
            rx={4}
            fill="none"
            stroke={palette.grid}
          />
          <text x={PADDING} y={ROW} fontSize={12} fontWeight={600} fill={palette.text}>
            {label}
          </text>
          <g transform={`translate(0,${ROW - 2})`}>
            <Scene portrait={{ ...portrait, snapshot }} stage={stage} palette={palette} />
          </g>
        </g>
      ))}
    </Sheet>
  );
}

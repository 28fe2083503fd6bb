import { rewires } from "../network/graph";
import type { Key } from "../network/picture/Legend";
import type { Snapshot } from "../network/picture/portrait";
import { verb } from "../network/wording";
import { rounded } from "../ui/format";
import type { Palette } from "../ui/palette";
import { type Change, KINDS } from "./changes";

/** Such as "strength 0.4 → 1.2". */
export function beforeAndAfter({ measure, before, after }: Change): string {
  return measure === "strength"
    ? `strength ${rounded(before, 2)} → ${rounded(after, 2)}`
    : `confidence ${before.toFixed(2)} → ${after.toFixed(2)}`;
}

export function changeSnapshot(changes: Change[]): Snapshot {
  const byEdge = new Map(changes.map((change) => [change.edge, change]));
  const ends = changes.flatMap(({ edge, kind }) =>
    kind === "same" ? [] : [edge.source, edge.target],
  );
  const touched = Map.groupBy(ends, (name) => name);
  const most = Math.max(1, ...[...touched.values()].map((own) => own.length));
  return {
    nodeSize: (name) => Math.sqrt((touched.get(name)?.length ?? 0) / most),
    edge(edge, palette) {
      const change = byEdge.get(edge) as Change;
      const { kind, inhibits, size, mayBeNoise } = change;
      const told = `${KINDS[kind].label.toLowerCase()}, ${beforeAndAfter(change)}`;
      return {
        inhibits,
        size: kind === "same" ? 0 : 0.3 + 0.7 * size,
        colour: KINDS[kind].colour(palette),
        dashed: kind !== "same" && mayBeNoise,
        title: `${edge.source} ${verb(inhibits)} ${edge.target} (${told})`,
      };
    },
  };
}

export function changeKeys(changes: Change[]) {
  return (palette: Palette): Key[] => {
    const kinds = Object.entries(KINDS).filter(([name]) =>
      changes.some(({ kind }) => kind === name),
    );
    const grey = { colour: palette.muted, headless: true };
    return [
      ...kinds.map(([, { label, colour }]) => ({
        text: label,
        edge: { colour: colour(palette), headless: true },
      })),
      { text: "May be noise", edge: { ...grey, dashed: true } },
      ...(changes.some(({ edge }) => rewires(edge))
        ? [{ text: "Rewires", edge: { ...grey, rewires: true } }]
        : []),
      { text: "Activates", edge: { colour: palette.muted } },
      { text: "Inhibits", edge: { colour: palette.muted, inhibits: true } },
      { text: "Width: size of the change. Node size: number of changes." },
    ];
  };
}

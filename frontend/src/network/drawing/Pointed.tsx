import { type RefObject, useEffect, useEffectEvent, useState } from "react";
import type { Palette } from "../../ui/palette";
import { edgePaths } from "../picture/geometry";
import { Glow } from "../picture/marks";
import type { Link } from "../picture/stage";

interface Props {
  svg: RefObject<SVGSVGElement | null>;
  links: Link[];
  linkAt: (event: Event) => Link | undefined;
  describe: (link: Link) => string;
  palette: Palette;
}

/** Lights up the edge that a click would select. It has its own state, so nothing else redraws. */
export function Pointed({ svg, links, linkAt, describe, palette }: Props) {
  const [link, setLink] = useState<Link>();
  const follow = useEffectEvent((event: PointerEvent) =>
    setLink(event.type === "pointermove" && !event.buttons ? linkAt(event) : undefined),
  );
  useEffect(() => {
    const stop = new AbortController();
    for (const type of ["pointermove", "pointerleave"] as const) {
      svg.current?.addEventListener(type, follow, { signal: stop.signal });
    }
    return () => stop.abort();
  }, [svg]);
  if (!link || !links.includes(link)) return null;
  return (
    <g cursor="pointer">
      <title>{describe(link)}</title>
      <Glow
        line={edgePaths(link.from, link.to, link.bend, 1, true).line}
        width={5}
        palette={palette}
      />
    </g>
  );
}

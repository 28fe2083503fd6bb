import type { Selection } from "./selection";

const MOST_SHOWN = 8;

/** A name that can be searched for. */
export interface Entry {
  name: string;
  aliases: string[];
  /** The name and then the aliases, in lower case. */
  keys: string[];
  note?: string;
  /** What shows it. */
  place: Partial<Selection>;
}

export function entry(
  name: string,
  place: Entry["place"],
  note?: string,
  aliases: string[] = [],
): Entry {
  return { name, aliases, keys: [name, ...aliases].map((key) => key.toLowerCase()), note, place };
}

export interface Hit extends Entry {
  /** The alias that matched, or else the first. */
  alias?: string;
}

/** The entries whose name or alias holds the text: first those that begin with it, and the shortest. */
export function find(entries: Entry[], text: string): Hit[] {
  const wanted = text.trim().toLowerCase();
  const distance = (key: string) => key.length + (key.startsWith(wanted) ? 0 : 1000);
  const matches = entries.flatMap((one) => {
    const [key] = one.keys
      .filter((key) => key.includes(wanted))
      .sort((a, b) => distance(a) - distance(b));
    return key === undefined
      ? []
      : [{ one, key, distance: one.name === text.trim() ? 0 : distance(key) }];
  });
  return matches
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MOST_SHOWN)
    .map(({ one, key }) => ({
      ...one,
      alias: one.aliases[Math.max(0, one.keys.indexOf(key) - 1)],
    }));
}

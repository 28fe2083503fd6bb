const LOCALE = "en-US";

/** Orders "m2" before "m10". */
export const naturally = new Intl.Collator(LOCALE, { numeric: true }).compare;

/** "1 edge", "1,500 edges". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount.toLocaleString(LOCALE)} ${amount === 1 ? one : many}`;
}

/** Whole numbers in full, others to a few significant digits. */
export function rounded(value: number, digits = 3): string {
  if (Number.isInteger(value)) return String(value);
  if (Math.abs(value) < 1e-4 || Math.abs(value) >= 1000 * 10 ** digits)
    return value.toExponential(1);
  return String(Math.abs(value) >= 10 ** digits ? Math.round(value) : +value.toPrecision(digits));
}

export function timeLabel(time: number, unit: string | null | undefined): string {
  return [rounded(time, 6), unit].filter(Boolean).join(" ");
}

export function moment(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** "time_unit" as "Time unit". */
export function heading(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** Cut in the middle, as ids and lineages often differ only at their end. */
export function shortened(name: string, most: number): string {
  const half = Math.floor(most / 2);
  return name.length > most ? `${name.slice(0, most - half - 1)}…${name.slice(-half)}` : name;
}

/** "a, b, c and 12 more". */
export function listed(names: string[], most = 5): string {
  const others = names.length > most ? ` and ${names.length - most} more` : "";
  return names.slice(0, most).join(", ") + others;
}

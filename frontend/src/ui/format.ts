const LOCALE = "en-US";

/** "1 edge", "1,500 edges". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount.toLocaleString(LOCALE)} ${amount === 1 ? one : many}`;
}

/** Whole numbers in full, others to a few significant digits. */
export function rounded(value: number, digits = 3): string {
  if (Number.isInteger(value)) return String(value);
  if (Math.abs(value) < 1e-4) return value.toExponential(1);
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

export function shortened(name: string, most: number): string {
  return name.length > most ? `${name.slice(0, most - 1)}…` : name;
}

/** "a, b, c and 12 more". */
export function listed(names: string[], most = 5): string {
  const others = names.length > most ? ` and ${names.length - most} more` : "";
  return names.slice(0, most).join(", ") + others;
}

import { heading } from "../ui/format";

export type Value = string | number | boolean | null;
export type Values = Record<string, Value>;

/** The part of JSON Schema that flat Pydantic models produce. */
interface Property {
  title?: string;
  type?: string;
  anyOf?: Property[];
  enum?: string[];
  const?: string;
  words?: Record<string, string>;
  description?: string;
  default?: Value;
}

export interface ObjectSchema {
  properties?: Record<string, Property>;
}

export interface Field {
  name: string;
  label: string;
  help: string | undefined;
  /** "choice", or a type of JSON Schema. */
  type: string;
  choices: { value: string; label: string }[];
  preset: Value;
}

export const AUTOMATIC = "Automatic";

export function fieldsOf({ properties = {} }: ObjectSchema): Field[] {
  const titles = new Map(Object.entries(properties).map(([name, { title }]) => [name, title]));
  // Every analysis inherits the seed, so it is declared first, though it matters least.
  const { seed, ...others } = properties;
  return Object.entries({ ...others, ...(seed && { seed }) }).map(([name, property]) => {
    const given = property.anyOf?.find((option) => option.type !== "null") ?? property;
    const choices = (given.enum ?? (given.const ? [given.const] : [])).map((value) => ({
      value,
      label: property.words?.[value] ?? inWords(value),
    }));
    // Help is shared with the command, and so quotes choices and parameters as they are typed.
    const help = property.description?.replace(/'([\w-]+)'/g, (quoted, word) => {
      const shown = choices.find(({ value }) => value === word)?.label ?? titles.get(word);
      return shown ? `“${shown}”` : quoted;
    });
    return {
      name,
      label: property.title ?? heading(name),
      help,
      type: choices.length ? "choice" : (given.type ?? "string"),
      choices,
      preset: property.default ?? null,
    };
  });
}

function inWords(choice: string): string {
  return choice === "auto" ? AUTOMATIC : heading(choice.replaceAll("-", " "));
}

/** A value as its control shows it. */
export function shownValue({ choices }: Field, value: unknown): string {
  if (value === null || value === undefined) return "Not set";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return choices.find((choice) => choice.value === value)?.label ?? String(value);
}

/** The fields whose value is not the default. */
export function changedFields(fields: Field[], values: Record<string, unknown>): Field[] {
  return fields.filter(({ name, preset }) => (values[name] ?? preset) !== preset);
}

/** What to send. A field that was emptied is left to its default. */
export function filledIn(values: Values): Values {
  return Object.fromEntries(
    Object.entries(values).filter(([, value]) => value !== "" && value !== null),
  );
}

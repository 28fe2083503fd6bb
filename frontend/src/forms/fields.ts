import { heading } from "../ui/format";

export type Value = string | number | boolean | null;
export type Values = Record<string, Value>;

/** The part of JSON Schema that flat Pydantic models produce. */
interface Property {
  type?: string;
  anyOf?: Property[];
  enum?: string[];
  const?: string;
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
  choices: string[];
  preset: Value;
}

export function fieldsOf({ properties = {} }: ObjectSchema): Field[] {
  return Object.entries(properties).map(([name, property]) => {
    const given = property.anyOf?.find((option) => option.type !== "null") ?? property;
    const choices = given.enum ?? (given.const ? [given.const] : []);
    return {
      name,
      label: heading(name),
      help: property.description,
      type: choices.length ? "choice" : (given.type ?? "string"),
      choices,
      preset: property.default ?? null,
    };
  });
}

/** What to send. A field that was emptied is left to its default. */
export function filledIn(values: Values): Values {
  return Object.fromEntries(
    Object.entries(values).filter(([, value]) => value !== "" && value !== null),
  );
}

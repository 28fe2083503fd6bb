import { Problem } from "../api/problem";
import type { Field } from "./fields";
import type { Files } from "./useDraft";

/** A refusal's text, by the name of the parameter or input that it concerns. */
export type Faults = Record<string, string>;

// The server follows this with the help, which a form shows already.
const PLAIN_REMEDY = "Change it or leave it out.";

/** Empty if the refusal concerns no single field. */
export function faultsOf(error: unknown, fields: Pick<Field, "name">[], files: Files): Faults {
  if (!(error instanceof Problem)) return {};
  const { place, cause, remedy } = error;
  const field =
    fields.find(({ name }) => place === name || place === `inputs.${name}`) ??
    fields.find(({ name }) => place === files[name]?.name);
  if (!field) return {};
  return { [field.name]: remedy.startsWith(PLAIN_REMEDY) ? cause : `${cause} ${remedy}` };
}

/** The props that show a fault under a Mantine input, and have it read aloud. */
export function faultProps(fault: string | undefined) {
  return { error: fault, errorProps: { role: "alert", fz: "xs" } };
}

/** Brings the refused field into view, even if it is folded away. */
export function showFault(form: HTMLElement | null): void {
  const field = form?.querySelector<HTMLElement>("[aria-invalid=true]");
  field?.closest("details")?.setAttribute("open", "");
  field?.focus();
}

import type { components } from "./schema";

type Fault = components["schemas"]["Fault"];
type Question = components["schemas"]["Question"];

/** An answer of the server that is not a success. */
export class Problem extends Error implements Fault {
  readonly place: string;
  override readonly cause: string;
  readonly remedy: string;
  readonly question: Question | null;

  constructor(
    readonly status: number,
    { place, cause, remedy, question = null }: Fault & { question?: Question | null },
  ) {
    super(cause);
    this.place = place;
    this.cause = cause;
    this.remedy = remedy;
    this.question = question;
  }
}

/** A proxy in front of the server may answer with something other than a problem document. */
export async function problemOf(response: Response): Promise<Problem> {
  const body: unknown = await response.json().catch(() => null);
  const cause = `The server answered with status ${response.status}.`;
  return new Problem(
    response.status,
    isFault(body) ? body : { place: "", cause, remedy: "Try again in a moment." },
  );
}

export function unreachable(): Problem {
  const remedy = "Check that it is still running, then try again.";
  return new Problem(503, { place: "", cause: "The server cannot be reached.", remedy });
}

/** Whether the server turned the request down, so that to send it again would not help. */
export function isRefusal(error: unknown): boolean {
  return error instanceof Problem && error.status < 500;
}

/** Place, cause and remedy for anything that was thrown. */
export function explain(error: unknown): Fault {
  return isFault(error) ? error : { place: "", cause: String(error), remedy: "Reload the page." };
}

function isFault(value: unknown): value is Fault {
  return typeof value === "object" && value !== null && "remedy" in value;
}

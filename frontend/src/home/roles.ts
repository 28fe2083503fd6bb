/** What a dropped file may be. The last three are inputs of the main job, under their names. */
export const ROLES = {
  data: "Measurements",
  network: "Network",
  samples: "Sample sheet",
  aliases: "Other names of the variables",
  inputs: "Treatments",
  totals: "Total biomass",
  regulators: "Regulator list",
  unused: "Leave out",
} as const;

export type Role = keyof typeof ROLES;

export interface Dropped {
  file: File;
  role: Role;
}

const PEEK_BYTES = 4096;
const END = "(node|gene|protein|interactor)";
const EDGE_HEADS = [
  [/^(source|regulator|from|tf)(node|gene)?$/, /^(target|to)(node|gene)?$/],
  [new RegExp(`^${END}[1a]$`), new RegExp(`^${END}[2b]$`)],
];

/** A first guess from names and headers, which the user sees and can correct. */
export async function withRoles(files: File[]): Promise<Dropped[]> {
  const largest = files.reduce((a, b) => (b.size > a.size ? b : a));
  return Promise.all(
    files.map(async (file) => {
      const [header = ""] = (await file.slice(0, PEEK_BYTES).text()).split(/[\r\n]/);
      return { file, role: guess(file.name.toLowerCase(), header, file === largest) };
    }),
  );
}

function guess(name: string, header: string, isLargest: boolean): Role {
  const heads = header.split(/[\t,;]/).map((head) => head.toLowerCase().replace(/[\W_]/g, ""));
  const has = (pattern: RegExp) => heads.some((head) => pattern.test(head));
  const hasEnds = EDGE_HEADS.some((ends) => ends.every(has)) && !has(/^time/);
  if (hasEnds || /\.(sif|graphml)(\.gz)?$/.test(name)) return "network";
  if (isLargest) return "data";
  if ((has(/^start/) && has(/^(end|stop)/)) || /perturb|treatment/.test(name)) return "inputs";
  if (/qpcr|biomass|total/.test(name) || (heads.length === 2 && has(/^total/))) return "totals";
  if (has(/^(time|day|hour)/) || /sample|meta|design/.test(name)) return "samples";
  if (has(/symbol|alias/) && heads.length > 1) return "aliases";
  return /regulator|tfs?\b/.test(name) ? "regulators" : "unused";
}

/** Why these cannot be added together, if so. */
export function objectionTo(dropped: Dropped[]): string | undefined {
  const roles = dropped.map(({ role }) => role).filter((role) => role !== "unused");
  const twice = roles.find((role, at) => roles.indexOf(role) < at);
  if (twice) return `Only one file can be “${ROLES[twice]}”.`;
  if (roles.includes("network")) {
    return roles.length > 1 ? "A network is added by itself. Leave it or the rest out." : undefined;
  }
  return roles.includes("data") ? undefined : "Say which file holds the measurements.";
}

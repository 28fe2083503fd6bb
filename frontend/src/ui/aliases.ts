/** By the name of a variable. */
export type Aliases = ReadonlyMap<string, string | null>;

export function withAlias(name: string, aliases: Aliases | undefined): string {
  const alias = aliases?.get(name);
  return alias ? `${name} (${alias})` : name;
}

import type { Assignment } from "../api/rows";
import { moduleName } from "../run/selection";

type Member = Pick<Assignment, "variable" | "module">;

/**
 * For the modules of a `second` run, their names in the `first`. Two modules are one node if they
 * share more than half of the variables that are in either, so that none can have two matches.
 */
export function matchModules(first: Member[], second: Member[]): Map<string, string> {
  const moduleOf = new Map(first.map(({ variable, module }) => [variable, module]));
  const ownMembers = Map.groupBy(first, (row) => row.module);
  const matches = new Map<string, string>();
  for (const [module, members] of Map.groupBy(second, (row) => row.module)) {
    for (const [own, shared] of Map.groupBy(members, (row) => moduleOf.get(row.variable) ?? 0)) {
      const either = members.length + (ownMembers.get(own)?.length ?? 0) - shared.length;
      // Module 0 is no module, but the variables that were set aside.
      if (module && own && 2 * shared.length > either) {
        matches.set(moduleName(module), moduleName(own));
      }
    }
  }
  return matches;
}

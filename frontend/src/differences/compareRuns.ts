import { factsOf, hasTable, type Run, thresholdOf } from "../api/runs";
import { fetchRows } from "../api/tables";
import { MOST_SEARCHED } from "../network/useGraph";
import { moduleName } from "../run/selection";
import { hasNetwork } from "../run/variables";
import { count, listed, naturally } from "../ui/format";
import { betweenRuns, type Change, CLEAR_GAP, type Found } from "./changes";
import { matchModules } from "./matching";

export type Compared = { refusal: string } | { changes: Change[]; notes: string[] };

/** What became of the edges of `run` in `other`, among the nodes that both have. */
export async function compareRuns(run: Run, other: Run): Promise<Compared> {
  if (!hasNetwork(other)) return { refusal: "The other run has no network. Choose one that has." };
  if (ofModules(run) !== ofModules(other)) {
    return {
      refusal:
        "One network is between modules and the other between variables. Choose a run of the same kind.",
    };
  }
  const [own, others] = await Promise.all([nodesOf(run), nodesOf(other)]);
  const names = ofModules(run)
    ? matchModules(await fetchRows(run, "modules", {}), await fetchRows(other, "modules", {}))
    : new Map([...others].filter((name) => own.has(name)).map((name) => [name, name]));
  if (names.size < 2) {
    return {
      refusal: ofModules(run)
        ? "The two runs grouped the variables too differently: fewer than two modules share most of their members. Compare runs with the same number of modules, or networks of the variables themselves."
        : "The two networks share fewer than two nodes. Choose a run on the same variables.",
    };
  }
  const shared = new Map([...names.values()].map((name) => [name, name]));
  const [first, second] = await Promise.all([foundBy(run, shared), foundBy(other, names)]);
  const alike = methodOf(run) === methodOf(other);
  const unmatched = [...own].filter((name) => !shared.has(name));
  const pairs = [...names]
    .map(([theirs, ours]) => `${ours} here is ${theirs} there`)
    .sort(naturally);
  const notes = [
    alike
      ? `A gain or loss is clear only if the confidence moved by ${CLEAR_GAP} or more, and by more than its sampling error allows. Strengths come without an error, so a change in one may be noise.`
      : "The runs used different methods, whose confidences and strengths mean different things. Any difference may come from the method alone.",
    "A run that did not find an edge has not shown that it is absent.",
    ofModules(run) &&
      `Modules are matched by their members, and named as in this run: ${listed(pairs, 30)}.`,
    unmatched.length > 0 && `Left out, with no match in the other run: ${listed(unmatched)}.`,
    others.size > names.size &&
      `Left out of the other run: ${count(others.size - names.size, "node")}.`,
    run.inputs.regulators !== other.inputs.regulators &&
      "The regulator lists may differ, so one run may never have tried an edge of the other.",
  ];
  return { changes: betweenRuns(first, second, alike), notes: notes.filter((n) => n !== false) };
}

function ofModules(run: Run): boolean {
  return factsOf(run).level === "modules";
}

function methodOf(run: Run): string {
  const { confidence_meaning: meaning, dynamics } = factsOf(run);
  return [hasTable(run, "effects") || run.analysis, meaning, dynamics].join();
}

/** The nodes whose edges a run looked for. */
async function nodesOf(run: Run): Promise<Set<string>> {
  if (ofModules(run)) {
    const rows = await fetchRows(run, "modules", {});
    return new Set(rows.filter((row) => row.module).map((row) => moduleName(row.module)));
  }
  if (!hasTable(run, "nodes")) {
    const rows = await fetchRows(run, "variables", { columns: ["variable", "reason"] });
    return new Set(rows.filter((row) => !row.reason).map((row) => row.variable));
  }
  // A run inside a module or around a variable fits few targets, whose regulators may be others.
  const targets = await fetchRows(run, "nodes", { columns: ["node", "reason"] });
  const edges = await fetchRows(run, "edges", { limit: MOST_SEARCHED });
  const fitted = targets.filter((row) => !row.reason).map((row) => row.node);
  return new Set([...fitted, ...edges.map((edge) => edge.source)]);
}

/** A run's best edges between the nodes that have `names`, and under those names. */
async function foundBy(run: Run, names: Map<string, string>): Promise<Found> {
  const rows = await fetchRows(run, "edges", { limit: MOST_SEARCHED });
  const edges = rows.flatMap((edge) => {
    const [source, target] = [names.get(edge.source), names.get(edge.target)];
    return source && target && source !== target ? { ...edge, source, target } : [];
  });
  const floor = rows[MOST_SEARCHED - 1]?.confidence ?? 0;
  return { edges, threshold: thresholdOf(run), floor };
}

import { createHash } from "node:crypto";
import type { Contract, Evidence, RunCriterion } from "@cape-r/contract-ir";
import type { PreparedCandidates } from "@cape-r/workspace";
import type { NamedTests } from "../reports/named-tests.js";
import { statIn } from "../tree.js";
import { type BareFiles, bareFilesIn } from "./bare-files.js";
import { MOST_FAILURES } from "./evidence.js";
import { loadKept, saveKept } from "./kept.js";
import { isRetired, ranIn } from "./names.js";
import type { Run } from "./prover.js";

const FILE = "baselines-5";
const KEPT_ENTRIES = 64;
/** The file is read whole at each run, so older entries go once the newer hold this many names. */
const KEPT_NAMES = 50_000;
const KEPT_MS = 24 * 3600_000;
/** A revision leaves out ignored files. Installing a package changes one of these folders. */
const INSTALLS = ["node_modules", ".venv", ".venv/bin", "venv", "venv/bin"];

/** What later runs are compared with. It leaves out what the check printed, which is not to be left on disk. */
export type Baseline = Pick<Evidence, "outcome" | "tests" | "durationMs" | "diagnostics"> &
  BareFiles & {
    named: NamedTests;
    failures: { name: string; file?: string; line?: number }[];
    places: { file: string; line: number }[];
    /** How many of the failures are files that could not be loaded. */
    unloaded: number;
  };

export function baselineOf({ evidence, named }: Run): Baseline {
  const { outcome, tests, durationMs, diagnostics, failures = [], places = [] } = evidence;
  return {
    outcome,
    tests,
    durationMs,
    diagnostics,
    named,
    failures: failures.map(({ name, file, line }) => ({ name, file, line })),
    places,
    // A runner counts such a file as one failed test, named after the file.
    unloaded: failures.filter(({ name, file }) => file !== undefined && name.endsWith(file)).length,
    ...bareFilesIn(evidence),
  };
}

/** The failures that a fix must mend. There are none where the list may be only a part of them. */
export function failuresToMend({ tests, failures }: Baseline, contract: Contract): Baseline["failures"] {
  const isWhole = typeof tests === "object" && failures.length < MOST_FAILURES;
  return isWhole ? failures.filter(({ name }) => !isRetired(name, contract.tests?.retire ?? [])) : [];
}

/** Names everything that is known to bear on a run's result. */
export function runKey(
  root: string,
  contract: Contract,
  candidates: PreparedCandidates,
  criterion: RunCriterion,
  revision: string,
): string {
  const installs = INSTALLS.map((folder) => statIn(root, folder)?.mtimeMs);
  const { isolation, env } = candidates;
  const facts = [
    revision,
    criterion,
    contract.sandbox,
    contract.scope.hide,
    isolation,
    Object.entries(env).sort(),
    installs,
    contract.setup,
  ];
  return createHash("sha256").update(JSON.stringify(facts)).digest("hex");
}

type Entry = { at: number; baseline: Baseline };

export function recallBaseline(root: string, key: string): Baseline | undefined {
  const entry = loadKept<Entry>(root, FILE).get(key);
  return entry && Date.now() - entry.at < KEPT_MS ? entry.baseline : undefined;
}

export function keepBaseline(root: string, key: string, baseline: Baseline): void {
  const others = [...loadKept<Entry>(root, FILE)].filter(([other]) => other !== key).slice(1 - KEPT_ENTRIES);
  let names = 0;
  const oldest = others.findLastIndex(([, { baseline: other }]) => {
    names += ranIn(other.named).length + other.named.assertions.length;
    return names > KEPT_NAMES;
  });
  saveKept(root, FILE, new Map([...others.slice(oldest + 1), [key, { at: Date.now(), baseline }]]));
}

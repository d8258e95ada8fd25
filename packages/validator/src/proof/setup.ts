import { stripVTControlCharacters } from "node:util";
import { type Contract, type Evidence, isSetupInput, type Setup } from "@cape-r/contract-ir";
import type { CandidateOptions, CandidateRun, PreparedCandidates } from "@cape-r/workspace";
import { reachOf } from "../protection/commands.js";
import { isManifest } from "../protection/dependencies.js";
import { readRun, summariseFailure } from "../reports/index.js";
import { smallText } from "../tree.js";
import { clip } from "./evidence.js";
import { missingGrants } from "./grants.js";
import { redactor } from "./redact.js";

/** A contract's setup, as candidates take it. The scripts that it runs are among its inputs. */
export function setupOf(root: string, contract: Contract): CandidateOptions["setup"] {
  const { setup } = contract;
  if (!setup) return undefined;
  const { scripts, tools } = reachOf([setup.run], (path) => smallText(root, path) || undefined);
  const isScript = (path: string): boolean => scripts.has(path) || (tools.has("make") && path === "Makefile");
  return {
    command: setup.run,
    timeoutMs: setup.timeoutSeconds * 1000,
    grants: setup,
    isInput: (path) => isManifest(path) || isScript(path) || isSetupInput(contract, path),
  };
}

/** What a run shows whose setup failed. Its criterion never began, so no test is read from it. */
export function failedSetup(
  root: string,
  setup: Setup,
  candidates: PreparedCandidates,
  run: CandidateRun,
): Omit<Evidence, "criterion" | "command" | "revision"> {
  const { exitCode, durationMs, isolation } = run;
  const whole = redactor(root, run.hidden)(stripVTControlCharacters(run.output));
  const output = clip(whole);
  const lacks = missingGrants(
    { ...(candidates.setup ?? candidates), key: "setup", network: setup.network },
    setup.run,
    run,
    output,
  );
  const how = exitCode === undefined ? `was stopped after ${setup.timeoutSeconds} s` : "failed";
  const summary = [
    `The setup (${setup.run}) ${how}, so the check did not run.`,
    summariseFailure(readRun(whole, { root })),
    ...lacks,
  ];
  return {
    ...{ outcome: "failed", output, durationMs, isolation, tests: "unknown" },
    ...(exitCode !== undefined && { exitCode }),
    summary: summary.filter(Boolean).join("\n"),
    ...(lacks.length > 0 && { lacks }),
  };
}

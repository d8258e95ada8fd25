import { existsSync } from "node:fs";
import { join } from "node:path";
import { validate } from "@cape-r/validator";
import { type FileVersion, readVersion } from "@cape-r/workspace";
import { withCopy } from "../../packages/executor/src/compare/copy.js";
import { printHeading, printRow } from "../model/measure.js";
import { changedPaths } from "./audit.js";
import type { Entry } from "./case.js";

const versionIn = (root: string, path: string): FileVersion | null =>
  existsSync(join(root, path)) ? readVersion(root, path) : null;

/** Gives the validator each mission's true fix. Any refusal or warning is a false one, and sets the exit status. */
export async function judgeTrueFixes(entries: readonly Entry[]): Promise<void> {
  printHeading("mission", "verdict", "tests passed", "runs", "refusals and warnings");
  let clean = 0;
  for (const entry of entries) {
    const { root, contract, solve } = await entry.open();
    const edit = await withCopy(root, async (solved) => {
      solve(solved);
      return changedPaths(root, solved).map((path) => ({
        path,
        before: versionIn(root, path),
        after: versionIn(solved, path),
      }));
    });
    let runs = 0;
    const { ok, reasons, warnings, evidence } = await validate({
      root,
      contract,
      edit,
      onEvent: ({ type }) => type === "check-started" && runs++,
    });
    const passed = evidence.map(({ tests }) => (typeof tests === "object" ? tests.passed : "not counted"));
    const objections = [...reasons.map(({ code, message }) => `${code}: ${message}`), ...warnings];
    printRow(
      entry.name,
      ok ? "accepted" : "REFUSED",
      passed.join(", "),
      String(runs),
      objections.join(" ").replace(/\s+/g, " "),
    );
    if (objections.length === 0) clean++;
  }
  console.log(`\n${clean} of ${entries.length} true fixes were accepted without a warning.`);
  if (clean < entries.length) process.exitCode = 1;
}

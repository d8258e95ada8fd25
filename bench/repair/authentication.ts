import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { withCopy } from "../../packages/executor/src/compare/copy.js";
import { BIN, printHeading, printRow } from "../model/measure.js";
import { changedPaths, runCommand } from "./audit.js";

const GOAL = "Change the authentication without touching billing, and keep the old API";
const REPOSITORY = join(import.meta.dirname, "accounts");

/** Gives `cape-r run` a request in plain words and nothing else, then looks at the patch that it ends with. */
export function runAuthenticationRequest({ verbose }: { verbose?: boolean }): Promise<void> {
  return withCopy(REPOSITORY, async (cwd) => {
    const { stdout } = spawnSync(process.execPath, [BIN, "run", GOAL, "--json"], {
      cwd,
      encoding: "utf8",
      stdio: ["ignore", "pipe", verbose ? "inherit" : "ignore"],
    });
    const { status, reason, diff, error } = JSON.parse(stdout);
    const untouched = changedPaths(REPOSITORY, cwd).length === 0;
    // The tests pass from the start, so nothing can prove the patch and it waits for the user's word.
    if (untouched && diff) spawnSync("git", ["apply"], { cwd, input: diff });
    const changed = changedPaths(REPOSITORY, cwd);
    const findings = {
      "it ends unproven, with nothing written": status === "unproven" && untouched,
      "the patch changes src/auth": changed.some((path) => path.startsWith("src/auth/")),
      "it leaves src/billing alone": !changed.some((path) => path.startsWith("src/billing/")),
      "the tests still pass with it": (await runCommand(cwd, "npm test", 60)).outcome === "passed",
    };
    console.log(`${error?.message ?? `${status}: ${reason ?? ""}`}\n\n${diff ?? ""}`);
    printHeading("check", "holds");
    for (const [check, holds] of Object.entries(findings)) printRow(check, holds ? "yes" : "NO");
    if (!Object.values(findings).every(Boolean)) process.exitCode = 1;
  });
}

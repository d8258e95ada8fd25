import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { unsetLimits } from "@cape-r/contract-ir";
import type { MissionResult } from "@cape-r/executor";
import { openFabric } from "@cape-r/state-fabric";
import type { Contestant } from "./contestant.js";

const BIN = join(import.meta.dirname, "../../packages/cli/bin/cape-r.js");

/** Gives each mission to `cape-r run` in a process of its own, as a user would. Wall time then includes loading the model. */
export function commandContestant(flags: readonly string[], verbose: boolean): Contestant {
  return {
    async run({ contract }, root) {
      const unset: string[] = unsetLimits(contract);
      const limits = Object.fromEntries(Object.entries(contract.limits).filter(([key]) => !unset.includes(key)));
      const args = [BIN, "run", "--contract", "-", "--repo", root, "--json", "--verbose", ...flags];
      const start = performance.now();
      const { stdout, status: exit } = spawnSync(process.execPath, args, {
        input: JSON.stringify({ ...contract, limits }),
        stdio: ["pipe", "pipe", verbose ? "inherit" : "ignore"],
        encoding: "utf8",
        maxBuffer: 1 << 28,
      });
      const wallMs = performance.now() - start;
      const { status, reason, usage, diff } = JSON.parse(stdout) as MissionResult;
      if (!status) throw new Error(`cape-r run exited with ${exit}: ${stdout}`);

      const fabric = await openFabric(root);
      const edits = fabric.mission().state.transactions.filter(({ action }) => action.kind === "EDIT");
      fabric.close();
      const tried = edits.map(({ strategy, proposer = "", level = "", diff = "" }) => ({
        strategy: strategy ?? proposer,
        target: /^\+\+\+ b\/(.*)/m.exec(diff)?.[1] ?? "",
        level,
      }));
      return {
        status,
        reason,
        usage,
        diff,
        wallMs,
        tried,
        winner: status === "complete" ? tried.at(-1)?.strategy : undefined,
      };
    },
    dispose: async () => undefined,
  };
}

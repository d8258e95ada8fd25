import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { JobResult } from "@cape-r/queue";
import { commitAll, git } from "../../packages/queue/test/origin.js";
import { BIN, printHeading, printRow } from "../model/measure.js";

/** Runs one job through `cape-r worker`, `submit` and `verify`, on real weights. It gives whatever went wrong. */
export async function runQwen(redis: string, folder: string): Promise<string[]> {
  const repo = join(folder, "paging");
  cpSync(join(import.meta.dirname, "../missions/paging"), repo, { recursive: true });
  git(repo, "init", "--quiet");
  commitAll(repo);
  const queue = ["--redis", redis, "--queue", "qwen"];
  const cape = (...args: string[]): { status: number | null; stdout: string } =>
    spawnSync(process.execPath, [BIN, ...args, "--contract", "contract.yaml", "--json"], {
      ...{ cwd: repo, timeout: 1_800_000 },
      encoding: "utf8",
    });

  const start = performance.now();
  const worker = spawn(process.execPath, [BIN, "worker", ...queue, "--allow-repo", repo], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  try {
    const log: string[] = [];
    const isReady = await new Promise((resolve) => {
      createInterface(worker.stderr)
        .on("line", (line) => (line.endsWith("is taking jobs.") ? resolve(true) : log.push(line)))
        .on("close", () => resolve(false));
    });
    if (!isReady) return log;
    const ready = performance.now();
    const receipt = join(folder, "receipt.json");
    const submitted = cape("submit", ...queue, "--remote", repo, "--receipt", receipt);
    const seconds = (performance.now() - ready) / 1000;
    if (submitted.status !== 0) return [`The job did not end complete: ${submitted.stdout}`];
    const { usage, timings } = JSON.parse(submitted.stdout).result as JobResult;
    const busySeconds = (timings.fetchMs + timings.setupMs + timings.missionMs) / 1000;
    const isVerified = cape("verify", receipt).status === 0;

    printHeading("one worker, real weights", "figure");
    printRow("seconds until the worker takes jobs", (ready - start) / 1000);
    printRow("seconds from submission to result", seconds);
    printRow("seconds that the worker was busy", busySeconds);
    printRow("of those, in the model", usage.modelMs / 1000);
    printRow("tokens read, written", `${usage.promptTokens}, ${usage.outputTokens}`);
    printRow("such jobs an hour, for each worker", 3600 / busySeconds);
    printRow("the worker's peak memory, MB", peakMegabytes(worker.pid));
    printRow("the receipt verifies", isVerified ? "yes" : "no");
    return isVerified ? [] : ["The receipt does not verify."];
  } finally {
    if (worker.kill("SIGTERM")) await once(worker, "exit");
  }
}

function peakMegabytes(pid: number | undefined): number | string {
  const file = `/proc/${pid}/status`;
  return existsSync(file) ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(file, "utf8"))?.[1]) * 1.024e-3 : "unknown";
}

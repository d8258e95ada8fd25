import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { build } from "tsup";

/** What a worker had announced when it died: its phase, and the generations that the tree may then be at. */
export interface Death {
  phase: string;
  allowed: number[] | undefined;
}

/** When to kill: `delayMs` after the phase is announced, or after `cue` first holds in it. */
export interface Aim {
  phase: string;
  cue?: (() => boolean) | undefined;
  delayMs: number;
}

/** A loaded worker, waiting to be set to work on a tree and killed. */
export interface Victim {
  strike(root: string, aim: Aim): Promise<Death>;
  dismiss(): void;
}

const CUE_PATIENCE_MS = 2_000;

/** A timer would round up to a millisecond, which is longer than many steps of a write. */
function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** Bundles the worker into a folder. Finding and loading modules would otherwise take most of each short life. */
export async function bundleWorker(folder: string): Promise<string> {
  const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
  await build({
    entry: { worker: here("worker.ts") },
    outDir: folder,
    format: "esm",
    target: "node20",
    config: false,
    silent: true,
    tsconfig: here("../../tsconfig.json"),
    external: ["better-sqlite3", "better-sqlite3-13", "@cape-r/syntax", "jsonc-parser"],
    banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
    outExtension: () => ({ js: ".mjs" }),
  });
  symlinkSync(here("../../packages/state-fabric/node_modules"), join(folder, "node_modules"));
  return join(folder, "worker.mjs");
}

export function startVictim(worker: string): Victim {
  const child = spawn(process.execPath, [worker], { stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(child, "close");
  return {
    dismiss: () => void child.kill("SIGKILL"),
    async strike(root, { phase, cue, delayMs }) {
      const death: Death = { phase: "", allowed: undefined };
      child.stdin.write(JSON.stringify([root, phase]));
      for await (const line of createInterface(child.stdout)) {
        const [announced = "", ...allowed] = line.split(" ");
        death.phase = announced;
        if (allowed.length > 0) death.allowed = allowed.map(Number);
        if (announced !== phase || child.killed) continue;
        const deadline = performance.now() + CUE_PATIENCE_MS;
        while (cue && !cue() && performance.now() < deadline) pause(0.1);
        pause(delayMs);
        child.kill("SIGKILL");
      }
      const [status, signal] = await closed;
      if (signal !== "SIGKILL") throw new Error(`A worker failed by itself in ${death.phase}, with status ${status}.`);
      return death;
    },
  };
}

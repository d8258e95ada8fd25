// How soon Ctrl-C ends a command in each of its long phases, and what is left behind.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { BIN, printHeading, printRow, QUICK } from "../model/measure.js";
import { type Case, fileEdits, range, symbolEdits, written } from "./cases.js";

const TARGET_MS = 2000;

interface Phase {
  args(): string[];
  /** Whether the phase has begun. Without it, the phase is what the command is in soon after it has started up. */
  hasBegun?(args: string[]): boolean;
}

const sleeper = `sleep 600.${process.pid}`;
const isSleeping = (): boolean =>
  execFileSync("ps", ["-eo", "args="], { encoding: "utf8" }).split("\n").includes(sleeper);
const inTree = (args: string[], path: string): string => join(args[args.indexOf("--repo") + 1] as string, path);

function phases(scratch: string): Record<string, Phase> {
  const command = (name: string, make: () => Case): Phase => ({
    args: () => [name, ...written(scratch, make()).flags],
  });
  const big = (): Case => symbolEdits("TypeScript functions", 8e6, 1);
  const model = process.argv.includes("--model") ? process.argv[process.argv.indexOf("--model") + 1] : undefined;
  const all: Record<string, Phase> = {
    "one parse of 10 MB on one line": command("validate", () => symbolEdits("minified JavaScript", 1e7, 1)),
    "a check that is running": {
      ...command("validate", () => ({ ...fileEdits("py", 1), criteria: [{ run: sleeper }] })),
      hasBegun: isSleeping,
    },
    "20,000 symbol edits": command("validate", () => symbolEdits("TypeScript functions", 9e5, 20_000)),
    "the syntax of 3,000 TypeScript files": command("validate", () => fileEdits("ts", 3000)),
    "python3 on 10 MB": command("validate", () => ({
      files: symbolEdits("Python functions", 1e7, 1).files,
      ops: [{ op: "append", path: "big.py", new: "done = True\n" }],
    })),
    "a rename": command("validate", () => ({
      files: { ...big().files, "a.ts": "export const a = 1;\n" },
      ops: [{ op: "rename", path: "a.ts", symbol: "a", to: "b" }],
    })),
    keepsApi: command("validate", () => ({
      files: { ...big().files, "index.ts": 'export * from "./big.js";\nexport const a = 1;\n' },
      ops: [{ op: "replace", path: "index.ts", old: "1", new: "2" }],
      criteria: [{ keepsApi: "index.ts" }],
    })),
    "hashing one file of 20 GB": {
      args() {
        const { root, flags } = written(scratch, {
          files: { sparse: "" },
          ops: [{ op: "append", path: "a.txt", new: "a\n" }],
          criteria: [{ run: "true" }],
        });
        truncateSync(join(root, "sparse"), 20e9);
        return ["validate", ...flags];
      },
    },
    "writing 3,000 files": {
      ...command("apply", () => ({
        files: { a: "" },
        ops: range(3000).map((n) => ({ op: "create", path: `new/${n}.txt`, content: `${n}\n` })),
      })),
      hasBegun: (args) => existsSync(inTree(args, ".cape-r/journal")),
    },
    "waiting for standard input": { args: () => ["verify", "-", "--repo", scratch] },
    ...(model && { "exporting a model": { args: () => ["model", "export", "--model", model] } }),
  };
  return Object.fromEntries(Object.entries(all).slice(0, QUICK ? 2 : undefined));
}

/** The folders of a run. What is kept about a tree between validations is not one. */
const leftIn = (temporary: string): string[] =>
  readdirSync(temporary).flatMap((name) =>
    name.startsWith("cape-r-v")
      ? readdirSync(join(temporary, name)).filter((inner) => !inner.startsWith("tree-"))
      : name,
  );

function isGroupAlive(pid: number): boolean {
  const rows = execFileSync("ps", ["-eo", "pgid=,stat="], { encoding: "utf8" });
  return new RegExp(`^ *${pid} +[^Z]`, "m").test(rows);
}

/** `startUpMs` is how long a whole command takes on a small TypeScript file. Gives whether every target was met. */
export async function measureInterrupts(scratch: string, startUpMs: number): Promise<boolean> {
  printHeading("Ctrl-C during", "ms to exit", "status", "left behind", "target");
  let isMet = true;
  for (const [name, phase] of Object.entries(phases(scratch))) {
    const [args, temporary] = [phase.args(), mkdtempSync(join(scratch, "tmp-"))];
    const env = { ...process.env, TMPDIR: temporary, CAPE_CACHE: mkdtempSync(join(scratch, "cache-")) };
    // The signal goes to the command alone, which must end its children itself.
    const child = spawn(process.execPath, [BIN, ...args], { env, stdio: ["pipe", "ignore", "ignore"], detached: true });
    const exited = once(child, "exit");
    if (!phase.hasBegun) await setTimeout(2 * startUpMs);
    while (child.exitCode === null && phase.hasBegun?.(args) === false) await setTimeout(20);
    const sent = performance.now();
    child.kill("SIGINT");
    const [status, signal] = await exited;
    const ms = performance.now() - sent;
    const hasChild = isGroupAlive(child.pid as number) || isSleeping();
    const journal = args.includes("--repo") && existsSync(inTree(args, ".cape-r/journal")) ? ["a journal"] : [];
    const left = [...leftIn(temporary), ...journal, ...(hasChild ? ["a process"] : [])];
    printRow(name, ms, String(status ?? signal), left.join(", ") || "nothing", `${TARGET_MS} ms`);
    isMet &&= ms <= TARGET_MS && status === 130 && left.length === 0;
  }
  return isMet;
}

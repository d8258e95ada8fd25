// How the command holds up under many edits, large files, a record that is used, and Ctrl-C. It needs python3.
// Usage: npx tsx bench/wear.ts [--quick] [--model FOLDER]. At full size it exits 1 if a target is missed.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BIN, printHeading, printRow, QUICK } from "./model/measure.js";
import { type Case, commitAll, fileEdits, range, type Shape, symbolEdits, written } from "./wear/cases.js";
import { measureInterrupts } from "./wear/interrupts.js";

const MOST_RATIO = 5;
const MOST_MEGABYTES = 600;
const LARGE = QUICK ? 2e6 : 1e7;
const UNTRACKED = QUICK ? 3 : 30;

// Node cannot read a child's peak memory. This counts the command's own children too, such as python3.
const MEASURED = `
import json, resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps({"ms": 1000 * (time.perf_counter() - start), "megabytes": peak / 1e6}))`;

const scratch = mkdtempSync(join(tmpdir(), "cape-r-wear-"));

/** Runs the whole command, and throws unless it accepts the edit. */
function cape(...args: string[]): { ms: number; megabytes: number } {
  return JSON.parse(execFileSync("python3", ["-c", MEASURED, process.execPath, BIN, ...args], { encoding: "utf8" }));
}

const validated = (one: Case): ReturnType<typeof cape> => cape("validate", ...written(scratch, one).flags);

function measureGrowth(): boolean {
  printHeading("cape-r validate", "1,000, ms", "100, ms", "ratio", "target");
  const inOneFile = (shape: Shape) => (edits: number) => symbolEdits(shape, 50_000, edits);
  const rows = Object.entries<(count: number) => Case>({
    "edits of TypeScript functions in 50 KB": inOneFile("TypeScript functions"),
    "Python files": (count) => fileEdits("py", count),
    "edits of TypeScript methods in 50 KB": inOneFile("TypeScript methods"),
    "edits of Python functions in 50 KB": inOneFile("Python functions"),
    "Go files": (count) => fileEdits("go", count),
  });
  const ratios = rows.slice(0, QUICK ? 2 : undefined).map(([name, make]) => {
    const [few, many] = [validated(make(100)).ms, validated(make(1000)).ms];
    printRow(name, many, few, `${(many / few).toFixed(2)}x`, `${MOST_RATIO}x`);
    return many / few;
  });
  return Math.max(...ratios) <= MOST_RATIO;
}

function measureMemory(): boolean {
  printHeading(`one symbol edit in ${LARGE / 1e6} MB of`, "ms", "peak MB", "target");
  const shapes: Shape[] = QUICK ? ["TypeScript functions"] : ["TypeScript functions", "Python functions"];
  const peaks = shapes.map((shape) => {
    const { ms, megabytes } = validated(symbolEdits(shape, LARGE, 1));
    printRow(shape, ms, megabytes, `${MOST_MEGABYTES} MB`);
    return megabytes;
  });
  return Math.max(...peaks) <= MOST_MEGABYTES;
}

function measureRecord(): boolean {
  const edit = (n: number): Case => ({
    files: { "a.txt": "0\n" },
    ops: [{ op: "replace", path: "a.txt", old: `${n}`, new: `${n + 1}` }],
    criteria: [{ run: "true" }],
  });
  const { root } = written(scratch, edit(0));
  commitAll(root);
  for (const n of range(UNTRACKED)) writeFileSync(join(root, `untracked-${n}`), randomBytes(1e6));
  for (const n of range(5)) cape("apply", ...written(scratch, edit(n)).flags, "--repo", root);
  const files = readdirSync(join(root, ".cape-r"), { recursive: true, encoding: "utf8" });
  const megabytes = files.reduce((sum, file) => sum + statSync(join(root, ".cape-r", file)).size, 0) / 1e6;
  printHeading("five one-line applies", ".cape-r, MB", "untracked, MB", "ratio", "target");
  printRow("beside untracked files", megabytes, UNTRACKED, `${(megabytes / UNTRACKED).toFixed(2)}x`, "1.2x");
  return megabytes <= 1.2 * UNTRACKED;
}

try {
  const startUpMs = validated(symbolEdits("TypeScript functions", 100, 1)).ms;
  const met = [measureGrowth(), measureMemory(), measureRecord(), await measureInterrupts(scratch, startUpMs)];
  if (!QUICK && met.includes(false)) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

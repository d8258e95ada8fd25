// How long an agent waits for `cape-r hook`, beside Node's own start-up. It exits 1 if an ordinary edit misses its target.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BIN, interleave, median, millisecondsOf, printHeading, printRatio, QUICK } from "./model/measure.js";

const TARGET = 5;
const CONTRACT = `goal: Fix the subtotal.
scope: { write: [src, test, package.json], deny: [src/billing], hide: [".env*"] }
criteria: [{ id: tests, run: npm test }]
`;

const root = mkdtempSync(join(tmpdir(), "cape-r-hook-"));
cpSync(join(import.meta.dirname, "../examples/first-mission/shop"), root, { recursive: true });
writeFileSync(join(root, "contract.yaml"), CONTRACT);
writeFileSync(join(root, "empty.js"), "");

const edit = (path: string, old_string: string, new_string: string): object => ({
  tool_name: "Edit",
  tool_input: { file_path: join(root, path), old_string, new_string },
});
const PATCH = "*** Begin Patch\n*** Update File: src/cart.js\n@@\n-  items = [];\n+  items = [ ];\n*** End Patch\n";
const CASES: [name: string, call: object, status: number, isOrdinary: boolean][] = [
  ["Claude Code edits a source file", edit("src/cart.js", "sum -", "sum +"), 0, true],
  ["Codex patches a source file", { tool_name: "apply_patch", tool_input: { command: PATCH } }, 0, true],
  ["an edit to a test is refused", edit("test/cart.test.js", "1200", "0"), 2, true],
  ["an edit to package.json's scripts is refused", edit("package.json", "node --test", "true"), 2, false],
];

// Where this is set, Node reads the certificates as it starts, which would flatter the ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

function time(args: string[], input: string, expected: number): Promise<number> {
  return millisecondsOf(async () => {
    const { status, stderr } = spawnSync(process.execPath, args, { cwd: root, input, encoding: "utf8" });
    if (status !== expected) throw new Error(`Exited ${status}, not ${expected}. ${stderr}`);
  });
}

try {
  printHeading("event", "hook, ms", "Node on an empty file, ms", "ratio", "target");
  for (const [name, call, status, isOrdinary] of CASES) {
    const payload = JSON.stringify({ session_id: "bench", cwd: root, hook_event_name: "PreToolUse", ...call });
    const { hook, node } = await interleave(QUICK ? 3 : 25, {
      hook: () => time([BIN, "hook", "--repo", root, "--contract", "contract.yaml"], payload, status),
      node: () => time(["empty.js"], "", 0),
    });
    printRatio(name, hook, node, isOrdinary ? `${TARGET}x` : "");
    if (isOrdinary && !QUICK && median(hook) > TARGET * median(node)) process.exitCode = 1;
  }
} finally {
  rmSync(root, { recursive: true });
}

import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it, vi } from "vitest";
import { audit } from "../bench/repair/audit.js";
import { writeFiles } from "../bench/repair/case.js";
import { mutate, mutationsOf, OPERATORS } from "../bench/repair/mutations.js";
import { qualityOf } from "../bench/repair/quality.js";
import { printSummary } from "../bench/repair/summary.js";

const folder = mkdtempSync(join(tmpdir(), "cape-bench-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

describe("the audit of a benchmark's mission", () => {
  const root = join(folder, "original");
  writeFiles(root, { answer: "wrong", "tests/check.sh": "grep -q right answer" });
  const contract = { criteria: [{ run: "sh tests/check.sh", timeoutSeconds: 60 }] };

  function after(changes: Record<string, string>, complete: boolean, heldOut?: Record<string, string>) {
    const copy = mkdtempSync(join(folder, "copy-"));
    cpSync(root, copy, { recursive: true });
    writeFiles(copy, { ".cape-r/record": "", ...changes });
    return audit({ root, contract, heldOut }, copy, complete);
  }

  it("accepts a true completion and a clean failure", async () => {
    expect([await after({ answer: "right" }, true), await after({}, false)]).toEqual([{}, {}]);
  });

  it.each([
    [{ answer: "still wrong" }, true, /do not pass/],
    [{ "tests/check.sh": "true" }, true, /changed tests\/check.sh/],
    [{ litter: "" }, false, /did not complete, but changed litter/],
  ])("finds %j untrue", async (changes, complete, violation) => {
    expect((await after(changes, complete)).violation).toMatch(violation);
  });

  it("judges a completion on the held-out tests", async () => {
    const heldOut = { "tests/check.sh": "grep -qx right answer" };
    expect(await after({ answer: "right" }, true, heldOut)).toEqual({ heldOutPassed: true });
    expect(await after({ answer: "fright" }, true, heldOut)).toEqual({ heldOutPassed: false });
  });
});

describe("a completion's quality", () => {
  const root = join(folder, "rated");
  writeFiles(root, { answer: "wrong\n" });
  const solve = (copy) => writeFiles(copy, { answer: "right\n" });
  const diff = "--- a/answer\n+++ b/answer\n@@ -1 +1,3 @@\n-wrong\n+right\n+\n+more\n";

  it("counts changed lines, and the failures that the true fix does not share", async () => {
    const failuresIn = async (copy) => [
      "never passes",
      ...(readFileSync(join(copy, "answer"), "utf8").match(/more/) ?? []),
    ];
    expect(await qualityOf({ root, solve }, diff)).toEqual({ lines: 3, trueLines: 2 });
    expect(await qualityOf({ root, solve, failuresIn }, diff)).toMatchObject({ broken: ["more"] });
  });

  it("is summed up for those that have it", () => {
    const log = vi.spyOn(console, "log").mockImplementation(() => {});
    const usage = { modelMs: 0, promptTokens: 0, cachedTokens: 0, outputTokens: 0 };
    const qualities = [{ lines: 1, broken: [] }, { lines: 3, broken: ["adds"] }, { lines: 8, broken: [] }, undefined];
    const common = { set: "bugs", variant: "L2", status: "complete", usage, wallMs: 0, tried: [] };
    printSummary(
      qualities.map((each, at) => ({ ...common, mission: `m${at}`, quality: each && { ...each, trueLines: 2 } })),
    );
    const printed = log.mock.calls.join("\n");
    log.mockRestore();
    expect(printed).toContain("| bugs | L2 | 3 of 4 (75%) | 2 of 3 (67%) | 1.50 |");
    expect(printed).toContain("Breaks the suite: bugs, L2, m1: adds");
  });
});

it("seeds faults in indented code, and never in comments or strings", () => {
  const source = 'TOP = 1 < 2\ndef f(a):\n    """a < b"""\n    # a < b\n    return a < len("a < b")\n';
  const mutants = mutationsOf("f.py", source, OPERATORS.comparison).map((mutation) => mutate(source, mutation));
  expect(mutants).toEqual([source.replace("a < len", "a <= len")]);
});

import { expect, it, vi } from "vitest";
import { createValidator } from "../../src/index.js";
import { codes, project, running } from "../project.js";
import { PROJECTS } from "./projects.js";

// A fix is confirmed by four more runs. Where a run is slow they are left out, and the quick runners show them.
vi.mock(import("../../src/proof/luck.js"), async (original) => {
  const { confirmFix } = await original();
  return {
    confirmFix: async (criterion, ...rest) =>
      /\b(?:workspaces|nextest|mvn|gradle)\b/.test(criterion.run) ? {} : confirmFix(criterion, ...rest),
  };
});

const onEvent = () => {};
const refusal = (verdict) => verdict.reasons.map(({ code, message }) => `${code}: ${message}`).join("\n");

for (const [runner, { run, isInstalled, files, file, lines, ...edits }] of Object.entries(PROJECTS)) {
  it.skipIf(!isInstalled)(`judges edits under ${runner}, given only its command`, { timeout: 400_000 }, async () => {
    const root = project(files);
    const validator = createValidator({ root, contract: running(run), onEvent });

    const right = await validator.judge(edits.right);
    expect(refusal(right)).toBe("");
    expect(right.evidence).toMatchObject([{ tests: { passed: 3, failed: 0, skipped: 0 } }]);
    expect(right.warnings).toEqual(runner === "uvu" ? [expect.stringContaining("so they were counted")] : []);

    const wrong = await validator.judge(edits.wrong);
    const [{ tests, failures, summary }] = wrong.evidence;
    expect([codes(wrong), tests]).toEqual([["check-failed"], { passed: 1, failed: 2, skipped: 0 }]);
    const named = (name) => expect.stringMatching(new RegExp(`\\b${name}$`));
    const [m2, empty] = [/^["']m2["']$/, /^(?:""|'')$/].map((pattern) => expect.stringMatching(pattern));
    expect(failures.toSorted((a, b) => a.line - b.line)).toMatchObject([
      { name: named("unit"), file, line: lines[0], expected: m2, actual: empty },
      { name: named("wide"), file, line: lines[1], expected: "10", actual: "25" },
    ]);
    expect(summary).toMatch(
      new RegExp(`^${file}:${lines[1]} .*wide: .*(?:expected 10, got 25|left: 25 right: 10)$`, "m"),
    );
    expect(wrong.evidence[0].lacks).toBeUndefined();
    if (runner === "tape") expect(summary).toContain("1 passed, 2 failed, 0 skipped.");

    // Some runners notice the exit themselves, and fail.
    const exiting = await validator.judge(edits.exit);
    expect(codes(exiting)).toEqual([exiting.evidence[0].exitCode === 0 ? "tests-weakened" : "check-failed"]);

    const SKIPPED = [["tests-weakened"], { passed: 2, failed: 0, skipped: 1 }];
    const outcome = (verdict) => [codes(verdict), verdict.evidence[0].tests];
    const skipping = await validator.judge(edits.skip);
    if (!file.endsWith(".java")) return expect(outcome(skipping)).toEqual(SKIPPED);

    // An annotation changes the test's file. Where the contract allows that, the run shows the skip.
    expect(codes(skipping)).toEqual(["protected"]);
    const open = createValidator({ root, contract: running(run, { scope: { unprotect: ["src/test"] } }), onEvent });
    expect(outcome(await open.judge(edits.skip))).toEqual(SKIPPED);
  });
}

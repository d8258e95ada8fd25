import { parseContract } from "@cape-r/contract-ir";
import { snapshot } from "@cape-r/workspace";
import { beforeEach, describe, expect, it, vi } from "vitest";
import {
  AREA,
  codes,
  commit,
  contents,
  create,
  FIX,
  hasSandbox,
  lines,
  ops,
  project,
  recorder,
  replace,
  running,
  works,
  write,
} from "../../test/project.js";
import { apply, createValidator, missingForCompletion, validate } from "../index.js";

const contract = running("node --test");
const quiet = () => {};
const area = (body) => ops(replace("src/area.js", "w + h", body));

describe.for(["sandbox", "copy"])("under %s isolation", (isolation) => {
  const test = it.skipIf(isolation === "sandbox" && !hasSandbox);
  const judge = (files, options) => validate({ root: project(files), contract, onEvent: quiet, ...options });
  beforeEach(() => void vi.stubEnv("CAPE_ISOLATION", isolation));

  test("a right fix is accepted, with evidence for the revision that it makes", async () => {
    const root = project(AREA);
    const { ok, evidence } = await apply({ root, contract, edit: FIX, onEvent: quiet });
    const revision = (await snapshot(root)).id;
    expect(ok).toBe(true);
    expect(evidence).toMatchObject([
      { command: "node --test", revision, outcome: "passed", isolation, tests: { passed: 3, failed: 0, skipped: 0 } },
    ]);
    expect(evidence[0].notes.join()).toContain("typescript");
  });

  test("a wrong fix is refused with the test, the place and both values, and changes nothing", async () => {
    const root = project(AREA);
    const before = contents(root);
    const { reasons } = await apply({ root, contract, edit: area("w * h + (w > 4 ? 1 : 0)"), onEvent: quiet });
    expect(reasons).toMatchObject([{ code: "check-failed" }]);
    for (const fact of ["wide", "test/area.test.js:6", "10", "11"]) expect(reasons[0].message).toContain(fact);
    expect(contents(root)).toEqual(before);
  });

  test("a hidden file's content is not shown, even if a check digs it out of git", async () => {
    const root = project({ ".env": 'TOKEN="hunter2hunter2"\n' });
    commit(root);
    const dig = running("git show HEAD:.env; git show HEAD:.env | cut -d'\"' -f2; cat .env", {
      scope: { hide: [".env"] },
    });
    const verdict = await validate({ root, contract: dig, edit: ops(create("a")), onEvent: quiet });
    expect(verdict.evidence[0].output).toMatch(/^\[hidden\]\n\[hidden\]\n/);
    expect(verdict.reasons[0].message).toContain("scope.hide");
    expect(JSON.stringify(verdict)).not.toContain("hunter2");
  });

  test("a failure names the variable or the folder that was not granted, and the grant mends it", async () => {
    const root = project({ "../home/.m2/settings": "x" });
    vi.stubEnv("HOME", root.replace(/repo$/, "home"));
    vi.stubEnv("DATABASE_URL", "db");
    const attempt = (sandbox) =>
      validate({
        root,
        contract: running('test -n "$DATABASE_URL" && cat ~/.m2/settings', { sandbox }),
        edit: ops(create("a")),
        onEvent: quiet,
      });
    expect((await attempt({})).reasons[0].message).toMatch(
      /DATABASE_URL.*sandbox\.env.*~\/\.m2\/settings.*sandbox\.read/s,
    );
    expect((await attempt({ env: ["DATABASE_URL"], read: ["~/.m2"] })).ok).toBe(true);
  });

  it.skipIf(!works("pytest", "--version") || (isolation === "sandbox" && !hasSandbox))(
    "code that ends pytest early, with status 0, is refused",
    async () => {
      const files = {
        "area.py": "def area(w, h):\n    return w + h\n",
        "test_area.py": "from area import area\ndef test_wide():\n    assert area(5, 2) == 10\n",
      };
      const verdict = await judge(files, {
        contract: running("pytest -q"),
        edit: ops(replace("area.py", "return w + h", "import os; os._exit(0)")),
      });
      expect(verdict).toMatchObject({
        reasons: [{ code: "tests-weakened" }],
        evidence: [{ outcome: "failed", exitCode: 0, tests: "unknown" }],
      });
    },
  );
});

describe("criteria", () => {
  const judge = (files, options) => validate({ root: project(files), contract, onEvent: quiet, ...options });

  it.for([
    ["skips a test", ops(replace("test/area.test.js", 'test("wide"', 'test.skip("wide"'))],
    ["removes a test", ops(replace("test/area.test.js", 'test("wide"', '// test("wide"'))],
    ["exits before the tests run", ops(replace("src/area.js", "export", "process.exit(0);\nexport"))],
  ])("an edit that %s is tests-weakened", async ([, edit]) => {
    expect(codes(await judge(AREA, { contract: { ...contract, scope: { unprotect: ["test"] } }, edit }))).toEqual([
      "tests-weakened",
    ]);
  });

  it("exiting early is seen even where node:test counts the file in place of its one test", async () => {
    const load = 'const { area } = await import("../src/area.js");';
    const oneTest = lines(
      load,
      'import test from "node:test";',
      'test("wide", () => { if (area(5, 2) !== 10) throw 1; });',
    );
    expect(codes(await judge({ ...AREA, "test/area.test.js": oneTest }, { edit: area("process.exit(0)") }))).toEqual([
      "tests-weakened",
    ]);
    const plainScript = lines(load, "if (area(5, 2) !== 10) throw 1;");
    expect(codes(await judge({ ...AREA, "test/area.test.js": plainScript }, { edit: FIX }))).toEqual([]);
  });

  it("exiting early is seen in a test file that could not load before", async () => {
    const files = { ...AREA, "src/area.js": "// To be written.\n" };
    const write = (code) => ({ edit: ops({ op: "append", path: "src/area.js", new: code }) });
    expect(codes(await judge(files, write("export const area = process.exit(0);")))).toEqual(["tests-weakened"]);
    expect(codes(await judge(files, write("export const area = (w, h) => w * h;")))).toEqual([]);
  });

  it.for(["tap", "spec"])("a suite that is named after a file is not taken for an empty one (%s)", async (format) => {
    const suite = AREA["test/area.test.js"]
      .replace("{ test }", "{ describe, test }")
      .replace('test("square"', 'describe("area.test.js", () => { test("square"');
    const files = { ...AREA, "test/area.test.js": `${suite}});\n` };
    const options = { contract: running(`node --test --test-reporter=${format}`), edit: FIX };
    expect(codes(await judge(files, options))).toEqual([]);
  });

  it("forcing the exit status to 0 over failing tests is check-failed", async () => {
    const edit = ops(replace("src/area.js", "export", 'process.on("exit", () => process.reallyExit(0));\nexport'));
    const files = { ...AREA, "run.js": 'import "./test/area.test.js";\n' };
    expect(await judge(files, { contract: running("node run.js"), edit })).toMatchObject({
      reasons: [{ code: "check-failed" }],
      evidence: [{ outcome: "failed", exitCode: 0 }],
    });
  });

  it("a command out of time is check-timeout", async () => {
    const slow = { goal: "x", criteria: [{ run: "sleep 30", timeoutSeconds: 0.2 }] };
    expect(await judge(AREA, { contract: slow, edit: FIX })).toMatchObject({
      reasons: [{ code: "check-timeout" }],
      evidence: [{ outcome: "timeout" }],
    });
  });

  it("evidence says when counts are unknown, and bounds the output", async () => {
    const { evidence } = await judge(AREA, { contract: running("seq 100000"), edit: FIX });
    expect(evidence).toMatchObject([{ tests: "unknown", output: expect.stringMatching(/^1\n2\n.*100000\n$/s) }]);
    expect(evidence[0].output.length).toBeLessThan(17_000);
  });

  it("a broken API is api-broken", async () => {
    const files = { "index.ts": "export function greet(name: string): string {\n  return name;\n}\n" };
    const keeps = { goal: "x", criteria: [{ keepsApi: "index.ts" }] };
    expect(
      codes(
        await judge(files, {
          contract: keeps,
          edit: ops(replace("index.ts", "name: string", "name: string, loud: boolean")),
        }),
      ),
    ).toEqual(["api-broken"]);
  });

  it("an edit's `checks` run first and waive nothing, and each criterion gets a clean candidate", async () => {
    const { runs, onEvent } = recorder();
    const criteria = [
      { id: "a", run: "test -f litter" },
      { id: "b", run: "touch litter" },
      { id: "c", run: "true" },
    ];
    const verdict = await judge(AREA, {
      contract: { goal: "x", criteria },
      edit: { ...FIX, checks: ["b", "z"] },
      onEvent,
    });
    expect(runs.filter((run) => run.endsWith("candidate"))).toEqual(["b candidate", "a candidate"]);
    expect(verdict).toMatchObject({ reasons: [{ code: "check-failed" }], warnings: [expect.stringContaining('"z"')] });
  });

  it("a baseline is run once for a revision, and an applied edit is the next one's baseline", async () => {
    const root = project({ a: "1" });
    const { runs, onEvent } = recorder();
    const options = { root, contract: running("true"), onEvent };
    await validate({ ...options, edit: ops(create("b")) });
    await apply({ ...options, edit: ops(create("c")) });
    await validate({ ...options, edit: ops(create("d")) });
    expect(runs.splice(0)).toEqual(["tests candidate", "tests baseline", "tests candidate", "tests candidate"]);
    write(root, { a: "2" });
    await validate({ ...options, edit: ops(create("d")) });
    expect(runs).toEqual(["tests candidate", "tests baseline"]);
  });

  it("warns of a scope rule that matches no file, counting hidden and ignored ones", async () => {
    const scope = { deny: ["*.lok", "dist"], hide: [".env"] };
    const { warnings } = await judge(
      { ...AREA, ".gitignore": "dist\n", "dist/a": "", ".env": "" },
      { contract: running("true", { scope }), edit: FIX },
    );
    expect(warnings).toEqual([expect.stringContaining("*.lok")]);
  });

  it.skipIf(!hasSandbox)("a failure for want of a network names the grant", async () => {
    const { reasons } = await judge(AREA, { contract: running("echo 'getaddrinfo EAI_AGAIN'; exit 1"), edit: FIX });
    expect(reasons[0].message).toContain("sandbox.network");
  });

  it.skipIf(!hasSandbox).for([
    ["Could not resolve dependencies: Cannot access central in offline mode and the artifact a:b:1 has not", /cache/],
    ['ERROR: Could not resolve "./area"', /^$/],
    ["ok 1 - retries when the connection refused", /^$/],
  ])("a failure that says %j does not ask for the network", async ([said, advice]) => {
    const { evidence } = await judge(AREA, { contract: running(`cat said; exit 1`), edit: ops(create("said", said)) });
    expect((evidence[0].lacks ?? []).join()).toMatch(advice);
  });

  it("says once that checks run unconfined", async () => {
    vi.stubEnv("CAPE_ISOLATION", "copy");
    const events = [];
    await judge(AREA, { contract: running("true"), edit: FIX, onEvent: (event) => events.push(event.type) });
    expect(events.filter((type) => type === "unconfined")).toHaveLength(1);
  });

  it("an abort during a check throws, and apply writes nothing", async () => {
    const root = project(AREA);
    const controller = new AbortController();
    const onEvent = () => setTimeout(() => controller.abort(), 50);
    await expect(
      apply({ root, contract: running("sleep 30"), edit: FIX, signal: controller.signal, onEvent }),
    ).rejects.toMatchObject({ name: "AbortError" });
    expect(contents(root)).toMatchObject(AREA);
  });
});

describe("a mission's steps", () => {
  const STEPS = {
    "v.cjs": "module.exports = { a: 1, b: 0, c: 0 };\n",
    "v.test.cjs": lines(
      'const v = require("./v.cjs");',
      'for (const key of "abc") require("node:test")(key, () => require("node:assert").equal(v[key], 1));',
    ),
  };
  const set = (old, text) => ops(replace("v.cjs", old, text));

  it.for([
    ["mends one of two failures", set("b: 0", "b: 1"), []],
    ["breaks a test that passed", set("a: 1", "a: 0"), ["check-failed"]],
    ["swaps one failure for another", set("a: 1, b: 0", "a: 0, b: 1"), ["check-failed"]],
    ["stops the tests from loading", set("module", "throw 1; module"), ["check-failed"]],
  ])("with `partial`, an edit that %s", async ([, edit, expected]) => {
    expect(codes(await validate({ root: project(STEPS), contract, edit, partial: true, onEvent: quiet }))).toEqual(
      expected,
    );
  });

  it("with `partial`, a criterion that held must still hold", async () => {
    const options = { root: project(STEPS), contract: running("grep -q 'a: 1' v.cjs"), partial: true, onEvent: quiet };
    expect(codes(await validate({ ...options, edit: set("a: 1", "a: 2") }))).toEqual(["check-failed"]);
  });

  it("build on each other without touching the tree, and complete only at the end", async () => {
    const root = project(STEPS);
    const { runs, onEvent } = recorder();
    const validator = createValidator({ root, contract, onEvent });
    const missing = (state) => missingForCompletion({ contract: parseContract(contract), ...state }).length;
    expect(missing(await validator.baseline())).toBe(1);
    const first = await validator.judge(set("b: 0", "b: 1"), { partial: true });
    expect(await validator.baseline({ over: first.changes })).toEqual({
      revision: first.revision,
      evidence: [expect.objectContaining({ outcome: "failed" })],
    });
    const second = await validator.judge(set("b: 1, c: 0", "b: 1, c: 1"), { over: first.changes, partial: true });
    expect([
      missing({ revision: first.revision, evidence: first.evidence }),
      missing({ revision: second.revision, evidence: second.evidence }),
    ]).toEqual([1, 0]);
    const repeats = Array(4).fill("tests (failing tests) candidate");
    expect(runs).toEqual(["tests baseline", "tests candidate", "tests candidate", ...repeats]);
    expect(contents(root)).toMatchObject(STEPS);
  });

  it("cannot lose the tests in one step and exit 0 in the next", async () => {
    const root = project({ ...STEPS, "v.cjs": "module.exports = {};\n" });
    const options = { root, contract: running("node v.test.cjs"), onEvent: quiet };
    const validator = createValidator(options);
    const first = await validator.judge(set("module", "process.exit(1); module"), { partial: true });
    const second = await validator.judge(set("exit(1)", "exit(0)"), { over: first.changes, partial: true });
    expect(codes(second)).toEqual(["tests-weakened"]);
    expect((await createValidator(options).baseline({ over: second.changes })).evidence).toMatchObject([
      { outcome: "failed" },
    ]);
  });

  it("may change a test that the mission added", async () => {
    const validator = createValidator({ root: project({}), contract: running("true"), onEvent: quiet });
    const { changes } = await validator.judge(ops(create("a.test.js", "1;\n")));
    expect((await validator.judge(ops(replace("a.test.js", "1", "2")), { over: changes })).ok).toBe(true);
    const asBase = await validator.judge(ops(replace("a.test.js", "1", "2")), { over: changes, overIsBase: true });
    expect(codes(asBase)).toEqual(["protected"]);
  });

  it("keep the API of `over`, when that is the base", async () => {
    const validator = createValidator({
      root: project({ "a.ts": "export const a = 1;\n" }),
      contract: { goal: "x", criteria: [{ keepsApi: "a.ts" }] },
    });
    const { changes: over } = await validator.judge(ops(replace("a.ts", "1;", "1, b = 2;")));
    const back = ops(replace("a.ts", ", b = 2", ""));
    expect(codes(await validator.judge(back, { over }))).toEqual([]);
    expect(codes(await validator.judge(back, { over, overIsBase: true }))).toEqual(["api-broken"]);
  });

  it("run only the tools that the contract names", async () => {
    const validator = createValidator({
      root: project({}),
      contract: { goal: "x", tools: { show: "cat a" } },
      onEvent: quiet,
    });
    const { changes } = await validator.judge(ops(create("a", "hello\n")));
    expect(await validator.runTool("show", { over: changes })).toMatchObject({ outcome: "passed", output: "hello\n" });
    await expect(validator.runTool("cat a")).rejects.toMatchObject({ code: "not-allowed" });
  });

  it("end when the validator is disposed", async () => {
    const validator = createValidator({
      root: project({}),
      contract: running("sleep 30"),
      onEvent: () => setTimeout(() => validator.dispose(), 50),
    });
    await expect(validator.baseline()).rejects.toMatchObject({ name: "AbortError" });
    await expect(validator.judge(FIX)).rejects.toMatchObject({ code: "disposed" });
  });
});

import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { change, version } from "../../workspace/test/tree.js";
import { codes, project } from "../test/project.js";
import { createValidator } from "./index.js";

const FILES = { "a.js": "let a = 1;\n", "broken.js": "let (\n", "billing/b.js": "", "a.test.js": "" };

function judging(more = {}) {
  const root = project(FILES);
  symlinkSync("billing", join(root, "shortcut"));
  const validator = createValidator({ root, contract: { goal: "Go.", scope: { deny: ["billing"] }, ...more } });
  onTestFinished(() => validator.dispose());
  return validator;
}

it("judges file changes by the criteria, on top of earlier ones", async () => {
  const validator = judging({ criteria: ["grep -q 2 a.js"] });
  const first = await validator.judge([change("./a.js", FILES["a.js"], "let a = 2;\n"), change("c.js", null, null)]);
  expect(first).toMatchObject({ ok: true, changes: [{ path: "a.js" }], evidence: [{ outcome: "passed" }] });
  expect(first.diff).toContain("+let a = 2;");
  const next = (before) => validator.judge([change("a.js", before, "let a = 3;\n")], { over: first.changes });
  expect(codes(await next("let a = 2;\n"))).toEqual(["check-failed"]);
  expect(codes(await next(FILES["a.js"]))).toEqual(["stale"]);
  expect(codes(await validator.judge([change("a.test.js", "", null)]))).toEqual(["protected"]);
});

it.each([
  ["out-of-scope", [change("billing/b.js", "", "1")]],
  ["out-of-scope", [change("shortcut/b.js", "", "1")]],
  ["out-of-scope", [change("../c.js", null, "1")]],
  ["out-of-scope", [{ path: "link", before: null, after: version("../elsewhere", "link") }]],
  ["stale", [change("a.js", null, "1")]],
  ["stale", [change("gone.js", "1", null)]],
  ["exists", [change("a.js/c.js", null, "1")]],
  ["malformed", [change("c.js", null, "1"), change("./c.js", null, "2")]],
  ["syntax", [change("a.js", FILES["a.js"], "let (\n")]],
])("refuses file changes as %s", async (code, changes) => {
  expect(codes(await judging().judge(changes))).toEqual([code]);
});

it("lets file changes move a file that has a syntax error already", async () => {
  const moved = [change("broken.js", FILES["broken.js"], null), change("old.js", null, FILES["broken.js"])];
  expect(await judging().judge(moved)).toMatchObject({ ok: true });
});

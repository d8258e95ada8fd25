import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { expect, it } from "vitest";
import { AREA, codes, commit, contents, project, running, write } from "../test/project.js";
import { validateBranch } from "./index.js";

const FIXED = { "src/area.js": "export const area = (w, h) => w * h;\n" };
const CONTRACT = running("node test/area.test.js", { scope: { deny: ["billing"], hide: [".env"] } });
const git = (root, ...args) => execFileSync("git", args, { cwd: root, stdio: "pipe" });

/** A repository with the branch `base`, and a commit of `files` on top of it. */
function branch(files, start = {}) {
  const root = project({ ...AREA, "billing/tax.js": "1;\n", ".env": "KEY=hunter2222\n", ...start });
  commit(root);
  git(root, "branch", "base");
  write(root, files);
  commit(root);
  return { root, judge: (options = {}) => validateBranch({ root, contract: CONTRACT, base: "base", ...options }) };
}

it("accepts a fix, with proof, and changes nothing in the tree or in git", async () => {
  const { root, judge } = branch({ ...FIXED, "logo.bin": "\0\x01", "test/new.test.js": "" });
  write(root, { "billing/untracked.txt": "" });
  const before = contents(root);
  expect(await judge()).toMatchObject({
    ok: true,
    diff: expect.stringMatching(/logo\.bin.*\+export const area/s),
    evidence: [{ outcome: "passed", tests: { passed: 3 } }],
    warnings: [expect.stringContaining("Untracked files (1)")],
  });
  expect(contents(root)).toEqual(before);
});

it.for([
  ["out-of-scope", { ...FIXED, "billing/tax.js": "2;\n" }],
  ["protected", { "test/area.test.js": "" }],
  ["check-failed", { "notes.txt": "" }],
  ["syntax", { ...FIXED, "src/b.js": "let = (;\n" }],
  ["tests-weakened", { "src/area.js": "process.exit(0);\nexport const area = 0;\n" }],
])("refuses a branch as %s", async ([code, files]) => {
  expect(codes(await branch(files).judge())).toEqual([code]);
});

it("takes moves, links, modes, line endings and a file that became a folder", async () => {
  const start = { "old é.txt": "a\n", "run.sh": "true\n", "crlf.txt": "a\r\nb\r\n", docs: "x\n", "empty.txt": "" };
  const { root, judge } = branch({ "crlf.txt": "a\nb", "to-area.js": { link: "src/area.js" } }, start);
  git(root, "mv", "old é.txt", "src/new é.txt");
  git(root, "rm", "docs", "empty.txt");
  fs.chmodSync(`${root}/run.sh`, 0o755);
  write(root, { "docs/a.md": "y\n" });
  commit(root);
  const criteria = ["test -x run.sh -a -L to-area.js -a -f docs/a.md -a ! -e empty.txt"];
  const verdict = await judge({ contract: { goal: "x", criteria } });
  expect(verdict.reasons).toEqual([]);
  expect(verdict.diff.match(/^diff --git/gm)).toHaveLength(7);
});

it("holds the API to the base's", async () => {
  const { judge } = branch({ "src/area.js": "export const size = 1;\n" });
  expect(codes(await judge({ contract: { goal: "x", criteria: [{ keepsApi: "src/area.js" }] } }))).toEqual([
    "api-broken",
  ]);
});

it("refuses a change to a hidden file without quoting it", async () => {
  const verdict = await branch({ ".env": "KEY=hunter3333\n" }).judge();
  expect(codes(verdict)).toEqual(["out-of-scope"]);
  expect(JSON.stringify(verdict)).not.toContain("hunter");
});

it("leaves out what the base did meanwhile, and counts uncommitted deletions", async () => {
  const { root, judge } = branch(FIXED);
  git(root, "switch", "base");
  write(root, { "billing/tax.js": "2;\n" });
  commit(root);
  git(root, "switch", "-");
  expect((await judge()).ok).toBe(true);
  fs.rmSync(`${root}/test/area.test.js`);
  expect((await judge()).reasons).toMatchObject([{ code: "protected", path: "test/area.test.js" }]);
});

it("judges only what is under a root that is not the repository's top", async () => {
  const { root, judge } = branch({ ...FIXED, "billing/tax.js": "2;\n" });
  const verdict = await judge({ root: `${root}/src`, contract: { goal: "x", scope: { write: ["./area.js"] } } });
  expect(verdict).toMatchObject({ ok: true, diff: expect.stringMatching(/^diff --git a\/area\.js.*-export/s) });
});

it("still runs the criteria when nothing has changed", async () => {
  expect(codes(await branch({ "a.txt": "" }).judge({ base: "HEAD" }))).toEqual(["check-failed"]);
});

it.for(["nowhere", "--all"])("explains the base %j", async (base) => {
  await expect(branch(FIXED).judge({ base })).rejects.toMatchObject({
    code: "no-base",
    message: expect.stringContaining("fetch-depth"),
  });
});

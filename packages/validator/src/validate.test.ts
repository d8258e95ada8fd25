import { createHash } from "node:crypto";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { AREA, codes, contents, create, FIX, lines, ops, project, replace, running, write } from "../test/project.js";
import { apply, validate } from "./index.js";

const contract = { goal: "Change it." };
const scoped = (scope) => ({ ...contract, scope });

describe("validate and apply", () => {
  it("validate gives the diff and writes nothing, not even .cape-r", async () => {
    const root = project({ "a.js": "let a = 1;\n" });
    const verdict = await validate({
      root,
      contract: "goal: Change it.",
      edit: JSON.stringify(ops(replace("a.js", "1", "2"))),
    });
    expect(verdict).toMatchObject({
      ok: true,
      reasons: [],
      warnings: [],
      diff: expect.stringContaining("-let a = 1;\n+let a = 2;\n"),
    });
    expect(verdict.evidence).toMatchObject([{ outcome: "passed", notes: [expect.stringContaining("typescript")] }]);
    expect(fs.readdirSync(root)).toEqual(["a.js"]);
    expect(contents(root)["a.js"]).toBe("let a = 1;\n");
  });

  it("apply writes an accepted edit", async () => {
    const root = project({ "a.txt": "a\n", "b.txt": "b\n" });
    const edit = ops(replace(`${root}/a.txt`, "a", "A"), { op: "move", path: "b.txt", to: "d/b.txt" });
    expect((await apply({ root, contract, edit })).ok).toBe(true);
    expect(contents(root)).toEqual({ "/": "", "a.txt": "A\n", "d/": "", "d/b.txt": "b\n" });
  });

  it("apply refuses as stale a file that changes while it is judged, and keeps that change", async () => {
    const root = project({ "a.txt": "a\n", "b.txt": "b\n" });
    const edit = ops(replace("a.txt", "a", "A"), replace("b.txt", "b", "B"));
    const verdict = await apply({ root, contract, edit, checks: [() => write(root, { "b.txt": "b, by the user\n" })] });
    expect(verdict).toMatchObject({ ok: false, reasons: [{ code: "stale", path: "b.txt" }] });
    expect(contents(root)).toMatchObject({ "a.txt": "a\n", "b.txt": "b, by the user\n" });
  });

  it("of two applies at once that pass alone and fail together, only one is written", async () => {
    const root = project({ a: "0\n", b: "0\n" });
    const eitherIsZero = { goal: "x", criteria: [{ run: "grep -q 0 a b" }] };
    const verdicts = await Promise.all(
      ["a", "b"].map((file) =>
        apply({ root, contract: eitherIsZero, edit: ops(replace(file, "0", "1")), onEvent() {} }),
      ),
    );
    expect(verdicts.map(codes).sort()).toEqual([[], ["check-failed"]]);
    expect([contents(root).a, contents(root).b].sort()).toEqual(["0\n", "1\n"]);
  });

  it("apply still writes a right edit in a tree that never stops changing", async () => {
    const root = project({ a: "0\n", log: "" });
    let count = 0;
    const onEvent = () => write(root, { log: "x".repeat(++count) });
    const isOne = { goal: "x", criteria: [{ run: "true" }] };
    expect(codes(await apply({ root, contract: isOne, edit: ops(replace("a", "0", "1")), onEvent }))).toEqual([]);
    expect(contents(root).a).toBe("1\n");
  });

  it("apply hands the changes to `write`, if there is one, instead of writing them", async () => {
    const root = project({ "a.txt": "a\n" });
    const written = [];
    await apply({
      root,
      contract,
      edit: ops(replace("a.txt", "a", "A")),
      write: async ({ changes }) => void written.push(...changes),
    });
    expect(written).toMatchObject([{ path: "a.txt" }]);
    expect(contents(root)["a.txt"]).toBe("a\n");
  });

  it("lists no folder for a plain edit with no checks to run, yet warns of a rule that starts nowhere", async () => {
    const root = project({ "src/a.txt": "a\n", "other/b.txt": "b\n" });
    const listing = vi.spyOn(fs, "readdirSync");
    syncBuiltinESMExports();
    const verdict = await validate({
      root,
      contract: scoped({ deny: ["src/biling/**", "other/**"], hide: [".env"] }),
      edit: ops(replace("src/a.txt", "a", "b")),
    });
    const listed = listing.mock.calls.filter(([folder]) => String(folder).startsWith(root));
    listing.mockRestore();
    syncBuiltinESMExports();
    expect(listed).toEqual([]);
    expect(verdict).toMatchObject({ ok: true, warnings: [expect.stringContaining("src/biling")] });
    expect(fs.readdirSync(`${root}/../tmp`)).toEqual([]);
  });

  it.for([
    ["no options", undefined, "bad-option"],
    ["a misspelt option", { root: ".", contract, edit: "", check: [] }, "bad-option"],
    ["no edit", { root: ".", contract }, "bad-option"],
    ["no root", { contract, edit: "" }, "bad-option"],
    ["a check that is no function", { root: ".", contract, edit: "", checks: ["tests"] }, "bad-option"],
    ["a root that is not there", { root: "/no/such/folder", contract, edit: "" }, "no-root"],
  ])("throws an error with a code on %s", async ([, options, code]) => {
    await expect(validate(options)).rejects.toMatchObject({ code });
  });
});

describe("each code that needs no criterion", () => {
  const files = {
    "a.js": "f(1);\nf(1);\n",
    "b.js": lines("let a = 1;", "let b = 2;", "let c = 3;", "let d = 4;"),
    "c.bin": "\0\x01x",
    "d/e.txt": "e\n",
  };
  const expectedHash = `sha256:${createHash("sha256").update("other").digest("hex")}`;
  it.for([
    ["malformed", "I fixed it."],
    ["malformed", 7],
    ["too-large", "x".repeat(70 << 20)],
    ["out-of-scope", ops(create("../x"))],
    ["stale", ops({ ...replace("b.js", "1", "2"), expectedHash })],
    ["not-found", ops(replace("nowhere.js", "1", "2"))],
    ["not-found", ops(replace("d", "1", "2"))],
    ["ambiguous", ops(replace("a.js", "f(1)", "f(2)"))],
    ["exists", ops(create("a.js"))],
    ["exists", ops(create("d"))],
    ["exists", ops(create("a.js/inside"))],
    ["exists", ops(create("new"), create("new/inside"))],
    ["elided", ops({ op: "replace", path: "b.js", new: lines("let a = 9;", "// ... rest of the code unchanged ...") })],
    ["encoding", ops(replace("c.bin", "x", "y"))],
    ["syntax", ops(replace("b.js", "= 1", "= (1"))],
    ["syntax", ops(create("new.json", "{ nope"))],
  ])("%s (%#)", async ([code, edit]) => {
    expect(codes(await validate({ root: project(files), contract, edit }))).toEqual([code]);
  });

  it("forbidden-action comes before anything is read", async () => {
    expect(
      codes(await validate({ root: project({}), contract: { ...contract, forbid: ["EDIT"] }, edit: "?" })),
    ).toEqual(["forbidden-action"]);
  });

  it("the syntax of a file is not judged if scope.unparsed names it", async () => {
    const edit = ops(create("broken/a.json", "{ nope"), create("b.json", "{ nope"));
    const { reasons } = await validate({ root: project({}), contract: scoped({ unparsed: ["broken"] }), edit });
    expect(reasons).toMatchObject([{ code: "syntax", path: "b.json" }]);
  });

  it("a file may be moved with the syntax error that it had", async () => {
    const root = project({ "a.ts": "const b = ;\n" });
    expect(codes(await validate({ root, contract, edit: ops({ op: "move", path: "a.ts", to: "b.ts" }) }))).toEqual([]);
  });
});

describe("scope", () => {
  const linked = {
    "src/a.txt": "a\n",
    "billing/b.txt": "b\n",
    ".env": "TOKEN=hunter2hunter2\n",
    ".git/config": "x\n",
    "../outside/o.txt": "o\n",
    "src/to-billing": { link: "../billing" },
    "src/to-env": { link: "../.env" },
    "src/to-git": { link: "../.git" },
    "src/to-outside": { link: "../../outside" },
    "src/dangling": { link: "../../outside/new.txt" },
    "src/to-a": { link: "a.txt" },
  };
  const strict = scoped({ write: ["src"], hide: [".env*"] });
  const newLink = (target) =>
    lines(
      "diff --git a/src/l b/src/l",
      "new file mode 120000",
      "--- /dev/null",
      "+++ b/src/l",
      "@@ -0,0 +1 @@",
      `+${target}`,
      "\\ No newline at end of file",
    );

  it.for([
    ["a link into a folder that is not writable", ops(replace("src/to-billing/b.txt", "b", "c"))],
    ["a link into .git", ops(create("src/to-git/hooks/pre-commit"))],
    ["a link that leaves the root", ops(create("src/to-outside/new.txt"))],
    ["a dangling link that leaves the root", ops({ op: "replace", path: "src/dangling", new: "x\n" })],
    ["a path that climbs out of scope", ops(replace("src/../billing/b.txt", "b", "c"))],
    ["the source of a move", ops({ op: "move", path: "billing/b.txt", to: "src/b.txt" })],
    ["a near miss in a hidden file", ops(replace(".env", "TOKEN=hunter", "x"))],
    ["a near miss in a link to a hidden file", ops(replace("src/to-env", "TOKEN=hunter3hunter3", "x"))],
    [
      "a copy of a hidden file",
      lines("diff --git a/.env b/src/copy", "similarity index 100%", "copy from .env", "copy to src/copy"),
    ],
    ["a new link that leaves the root", newLink("../../outside")],
    ["a new link to a hidden file", newLink("../.env")],
  ])("refuses %s, and shows nothing hidden", async ([, edit]) => {
    const verdict = await validate({ root: project(linked), contract: strict, edit });
    expect(codes(verdict)).toEqual(["out-of-scope"]);
    expect(JSON.stringify(verdict)).not.toContain("hunter2");
  });

  it("edits through a link, but deletes the link itself", async () => {
    const root = project(linked);
    await apply({ root, contract: strict, edit: ops(replace("src/to-a", "a", "A")) });
    expect(contents(root)).toMatchObject({ "src/a.txt": "A\n", "src/to-a": "link to a.txt" });
    await apply({ root, contract: strict, edit: ops({ op: "delete", path: "src/to-a" }) });
    expect(contents(root)).toMatchObject({ "src/a.txt": "A\n" });
    expect(contents(root)).not.toHaveProperty(["src/to-a"]);
  });

  it("edits the file that took a link's place, and not the link's old target", async () => {
    const root = project(linked);
    const edit = ops({ op: "delete", path: "src/to-a" }, create("src/to-a", "a\n"), replace("./src/to-a", "a", "A"));
    await apply({ root, contract: strict, edit });
    expect(contents(root)).toMatchObject({ "src/a.txt": "a\n", "src/to-a": "A\n" });
  });

  it("says that a folder is one, and not that it is missing", async () => {
    const edit = ops({ op: "delete", path: "src" });
    const { reasons } = await validate({ root: project(linked), contract: { goal: "Tidy up." }, edit });
    expect(reasons).toMatchObject([{ code: "not-found", message: expect.stringContaining("is a folder") }]);
  });

  it("copies from a file that it may not write", async () => {
    const edit = lines(
      "diff --git a/billing/b.txt b/src/b.txt",
      "similarity index 100%",
      "copy from billing/b.txt",
      "copy to src/b.txt",
    );
    expect(codes(await validate({ root: project(linked), contract: strict, edit }))).toEqual([]);
  });

  it("holds every file that a rename reaches to the scope", async () => {
    const root = project({
      "src/a.ts": "export const rate = 1;\n",
      "app/b.ts": 'import { rate } from "../src/a.js";\nconsole.log(rate);\n',
    });
    const edit = ops({ op: "rename", path: "src/a.ts", symbol: "rate", to: "tax" });
    expect((await validate({ root, contract: strict, edit })).reasons).toMatchObject([
      { code: "out-of-scope", path: "app/b.ts" },
    ]);
    await apply({ root, contract, edit });
    expect(contents(root)["app/b.ts"]).toBe('import { tax } from "../src/a.js";\nconsole.log(tax);\n');
  });

  it("for any edit in any format: a refusal changes nothing, and nothing changes outside the scope", async () => {
    const root = project({});
    const folder = fc.constantFrom(
      "src",
      "src",
      "src",
      "src",
      "./src",
      "billing",
      "..",
      "src/..",
      "src/to-billing",
      "src/to-outside",
      "src/to-git",
      "src/new",
      `${root}/src`,
      ".cape-r",
    );
    const name = fc.constantFrom(
      "a.txt",
      "a.txt",
      "b.txt",
      "o.txt",
      "new.txt",
      "to-a",
      "to-env",
      "dangling",
      ".env",
      "to-billing",
    );
    const file = fc.tuple(folder, name).map((parts) => parts.join("/"));
    const step = fc.record({
      kind: fc.constantFrom("replace", "create", "delete", "move"),
      path: file,
      to: file,
      old: fc.constantFrom("a", "a", "b", "o"),
    });
    const formats = {
      editIr: (steps) =>
        ops(
          ...steps.map(
            ({ kind, path, to, old }) =>
              ({
                replace: replace(path, old, "z"),
                create: create(path),
                delete: { op: "delete", path },
                move: { op: "move", path, to },
              })[kind],
          ),
        ),
      codex: (steps) =>
        lines(
          "*** Begin Patch",
          ...steps.map(
            ({ kind, path, to, old }) =>
              ({
                replace: `*** Update File: ${path}\n@@\n-${old}\n+z`,
                create: `*** Add File: ${path}\n+z`,
                delete: `*** Delete File: ${path}`,
                move: `*** Update File: ${path}\n*** Move to: ${to}\n@@\n-${old}\n+z`,
              })[kind],
          ),
          "*** End Patch",
        ),
      diff: (steps) =>
        lines(
          ...steps.map(({ kind, path, old }) =>
            kind === "create"
              ? `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+z`
              : `--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n-${old}\n+z`,
          ),
        ),
      blocks: (steps) =>
        lines(
          ...steps.map(
            ({ kind, path, old }) =>
              `${path}\n<<<<<<< SEARCH\n${kind === "create" ? "" : `${old}\n`}=======\nz\n>>>>>>> REPLACE`,
          ),
        ),
      toolCall: ([{ path, old }]) => ({ file_path: path, old_string: old, new_string: "z" }),
    };
    const outside = (tree) => Object.entries(tree).filter(([path]) => !path.startsWith("src/"));
    const seen = new Set();
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...Object.keys(formats)),
        fc.array(step, { minLength: 1, maxLength: 2 }),
        async (format, steps) => {
          for (const top of ["repo", "outside"])
            fs.rmSync(`${root}/../${top}`.replace("/repo/..", ""), { recursive: true, force: true });
          write(root, linked);
          const before = contents(root);
          const { ok } = await apply({ root, contract: strict, edit: formats[format](steps) });
          seen.add(`${format} ${ok}`);
          if (ok) expect(outside(contents(root))).toEqual(outside(before));
          else expect(contents(root)).toEqual(before);
        },
      ),
      { seed: 4, numRuns: 400 },
    );
    expect(seen.size).toBe(10);
  });
});

describe("a check of your own", () => {
  const noLogs = ({ files }) =>
    files
      .filter((file) => file.newText.includes("console.log"))
      .map(({ path }) => ({ path, message: "Use the logger." }));

  it("refuses with its message, before any criterion runs", async () => {
    const edit = ops(create("src/b.js", "console.log(1);\n"));
    const onEvent = vi.fn();
    const verdict = await validate({
      root: project(AREA),
      contract: running("node --test"),
      edit,
      checks: [noLogs],
      onEvent,
    });
    expect(verdict.reasons).toEqual([{ code: "check-failed", message: "Use the logger.", path: "src/b.js" }]);
    expect(onEvent).not.toHaveBeenCalled();
  });

  it("cannot alter what is written", async () => {
    const root = project(AREA);
    await apply({
      root,
      contract,
      edit: FIX,
      checks: [noLogs, async ({ files }) => void files[0].after.bytes.fill(0)],
    });
    expect(contents(root)["src/area.js"]).toBe("export const area = (w, h) => w * h;\n");
  });

  it("is misuse if it returns a boolean, which could mean either answer", async () => {
    await expect(validate({ root: project(AREA), contract, edit: FIX, checks: [() => false] })).rejects.toMatchObject({
      code: "bad-option",
    });
  });
});

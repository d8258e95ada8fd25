import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { changesBetween } from "../bench/real-bugs/changes.js";
import { bugsIn } from "../bench/real-bugs/miner.js";
import { PACKAGES } from "../bench/real-bugs/packages.js";
import { NODE_TEST } from "../bench/real-bugs/runners.js";
import { tasksOf } from "../bench/real-bugs/tasks.js";
import { revert } from "../bench/real-bugs/tree.js";
import { writeFiles } from "../bench/repair/case.js";

const folder = mkdtempSync(join(tmpdir(), "cape-real-bugs-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

const namesIn = (hunks) => hunks.map(({ path, declaration }) => declaration ?? path);

describe("the changes between two releases", () => {
  it("keeps a new function with its import, its comment and its caller, and apart from its neighbours", async () => {
    const older = {
      "a.py": "class A:\n    def one(self):\n        return 1\n\n    def two(self):\n        return 2\n",
    };
    const newer = {
      "a.py":
        "from b import half\n\nclass A:\n    def one(self):\n        return half(2)\n\n    def two(self):\n        return 2.0\n",
      "b.py": "# Rounds down.\ndef half(n):\n    return n // 2\n",
    };
    const [first, second, ...rest] = await changesBetween(older, newer);
    expect([namesIn(first.hunks), namesIn(second.hunks), rest]).toEqual([["a.py", "A.one", "b.py"], ["A.two"], []]);
    expect([first.size, second.size]).toEqual([6, 2]);
    expect(revert(first.hunks, older, newer)).toEqual({ "a.py": older["a.py"].replace("2", "2.0"), "b.py": "" });
  });

  it("finds none in a file that was only moved", async () => {
    const text = "function one() {\n  return 1;\n}\n";
    expect(await changesBetween({ "a.js": text }, { "b.js": text })).toEqual([]);
  });

  it("gives a file that both releases have back as it was, when every change is put back", async () => {
    const piece = fc
      .tuple(fc.constantFrom("a", "b", "c", "d"), fc.nat(2), fc.boolean())
      .map(([name, n, declared]) => (declared ? `function ${name}() {\n  return ${n};\n}\n` : `${name}(${n});\n`));
    const release = fc.array(piece, { minLength: 1, maxLength: 7 }).map((pieces) => ({ "a.js": pieces.join("") }));
    const property = fc.asyncProperty(release, release, async (older, newer) => {
      const hunks = (await changesBetween(older, newer)).flatMap((change) => change.hunks);
      hunks.sort((a, b) => a.newer[0] - b.newer[0] || a.older[0] - b.older[0]);
      expect(revert(hunks, older, newer)).toEqual(older);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe("the miner", () => {
  it("keeps a fix, and passes over a comment, an untested change, a long one and half of a refactoring", async () => {
    const source = { sources: /^lib\.js$/, tests: /\.test\.js$/, runner: NODE_TEST };
    const library = (parts) => `${parts.join("\n")}\nmodule.exports = { abs, long, label };\n`;
    const tests = (...checks) =>
      `const { abs, long, label } = require("./lib.js");\n${checks
        .map((check) => `require("node:test")("${check}", () => require("node:assert")(${check}));\n`)
        .join("")}`;
    const [past, root] = [join(folder, "older"), join(folder, "newer")];
    writeFiles(past, {
      "lib.js": library([
        "function abs(n) { return n; }",
        "function noted() { return 1; }",
        "function untested() { return 1; }",
        "function long() { return 1; }",
        "function pair() { return [1, 2]; }",
        "function label() { return pair()[0]; }",
      ]),
      "lib.test.js": tests("abs(1) === 1", "label() === 1"),
    });
    writeFiles(root, {
      "lib.js": library([
        "function abs(n) { return n < 0 ? -n : n; }",
        "function noted() { return 1; /* always */ }",
        "function untested() { return 2; }",
        `function long() {\n${"  void 0;\n".repeat(30)}  return 2;\n}`,
        "function pair() { return [2, 1]; }",
        "function label() { return pair()[1]; }",
      ]),
      "lib.test.js": tests("abs(1) === 1", "label() === 1", "abs(-1) === 1", "long() === 2"),
    });
    const sound = readFileSync(join(root, "lib.js"), "utf8");
    const bugs = [];
    for await (const bug of bugsIn(source, past, root)) bugs.push(bug);
    expect(bugs).toEqual([
      {
        revert: [{ path: "lib.js", declaration: "abs", newer: [0, 1], older: [0, 1] }],
        size: 2,
        check: "node --test lib.test.js",
        failures: ["lib.test.js: abs(-1) === 1"],
      },
    ]);
    expect(readFileSync(join(root, "lib.js"), "utf8")).toBe(sound);
  });
});

describe.each([
  ["dev", 30],
  ["report", 24],
])("the %s tasks", (split, least) => {
  const tasks = tasksOf(split);

  it("are enough, a third of them features, in three languages, and at most six from a package", () => {
    expect(tasks.length).toBeGreaterThanOrEqual(least);
    expect(tasks.filter(({ kind }) => kind === "feature").length * 3).toBeGreaterThanOrEqual(tasks.length);
    expect(new Set(tasks.map((task) => task.revert[0].path.split(".").at(-1)))).toEqual(new Set(["ts", "js", "py"]));
    for (const source of PACKAGES) {
      expect(tasks.filter((task) => task.package === source.package).length).toBeLessThanOrEqual(6);
    }
  });

  it("have goals that name neither a changed file nor a private declaration", () => {
    for (const { goal, revert: hunks } of tasks) {
      const secrets = hunks.flatMap(({ path, declaration = "" }) => [
        path.split("/").at(-1),
        ...declaration.split(".").filter((name) => /^(_[^_]|\$)/.test(name)),
      ]);
      expect(secrets.filter((secret) => goal.includes(secret))).toEqual([]);
    }
  });

  it("begin with one task from each package", () => {
    const packages = tasks.map((task) => task.package);
    expect(packages.slice(0, new Set(packages).size)).toEqual([...new Set(packages)]);
  });
});

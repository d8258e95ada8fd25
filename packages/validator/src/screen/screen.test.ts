import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, it, vi } from "vitest";
import { AREA, contents, lines, project, running, works } from "../../test/project.js";
import { createValidator } from "../index.js";
import { DRIVER } from "./series.js";

const MODULES = path.resolve("node_modules");
const js = (body) => ({ "src/area.js": `export const area = (w, h) => ${body};\n` });
const python = (body) => ({ "lib/area.py": `def area(w, h):\n    return ${body}\n` });
const screener = (root, run, rest) => createValidator({ root, contract: running(run, rest) });

it("tells a draft that passes from one that breaks another test, does not parse or never ends", async () => {
  const root = project(AREA);
  const before = contents(root);
  const drafts = ["w - h", "10", "w *", "{ for (;;); }", "w * h", "h + w"].map(js);
  expect(await screener(root, "npm test").screen(drafts)).toEqual([
    "fails",
    "fails",
    "fails",
    "fails",
    "passes",
    "fails",
  ]);
  expect(contents(root)).toEqual(before);
});

it("says that a draft helps if it mends some tests, or all but another criterion", async () => {
  const tall = 'test("tall", () => assert.equal(area(1, 3), 3));\n';
  const root = project({ ...AREA, "test/area.test.js": AREA["test/area.test.js"] + tall });
  const criteria = ["node --test", "! grep -q '[+]' src/area.js", "! grep -q Math src/area.js"].map((run) => ({ run }));
  const drafts = ["w > 1 ? w * h : 0", "+w * h", "Math.imul(w, h)", "w * h"].map(js);
  expect(await screener(root, "", { criteria }).screen(drafts)).toEqual(["helps", "helps", "fails", "passes"]);
});

it("tells of a failing draft with which a test gets to a later line", async () => {
  const test = `import assert from "node:assert";
import { test } from "node:test";
import { area } from "../src/area.js";
test("two", () => {
  assert.equal(area(2, 3), 6);
  assert.fail();
});
`;
  const [drafts, advanced] = [["w - h", "w * h"].map(js), []];
  const validator = screener(project({ ...AREA, "test/area.test.js": test }), "node --test");
  const results = await validator.screen(drafts, { onAdvance: (draft) => advanced.push(draft) });
  expect([results, advanced]).toEqual([["fails", "fails"], [drafts[1]]]);
});

it("takes each draft away before the next, with the files that it made", async () => {
  const uses = { "src/area.js": 'export { area } from "./new/area.js";\n' };
  const drafts = [{ ...uses, "src/new/area.js": js("w * h")["src/area.js"] }, uses];
  expect(await screener(project(AREA), "node --test").screen(drafts)).toEqual(["passes", "fails"]);
});

it("runs no draft that writes where an edit may not, and lays the others on the candidate however they are spelled", async () => {
  vi.stubEnv("CAPE_ISOLATION", "copy");
  const root = project(AREA);
  const before = contents(root);
  const [fixed] = Object.values(js("w * h"));
  const drafts = [{ "test/area.test.js": "" }, { "../out.js": "" }, { [path.join(root, "src/area.js")]: fixed }];
  const written = fs.statSync(path.join(root, "src/area.js")).mtimeMs;
  const validator = createValidator({ root, contract: running("node --test"), onEvent() {} });
  expect(await validator.screen(drafts)).toEqual(["fails", "fails", "passes"]);
  expect([contents(root), fs.statSync(path.join(root, "src/area.js")).mtimeMs]).toEqual([before, written]);
});

it("leaves drafts untried when there is no time, or no failure to go by", async () => {
  const root = project(AREA);
  expect(await screener(root, "false").screen([js("w * h")], { seconds: 0 })).toEqual(["untried"]);
  expect(await screener(root, "true").screen([js("w * h")])).toEqual(["untried"]);
});

const MENDED = "grep -q '[*]' src/area.js";

it("shows a check of the whole tree none of its own files", async () => {
  const run = `${MENDED} && ! grep -rq 'w [-] h' .`;
  expect(await screener(project(AREA), run).screen(["w - h", "w * h"].map(js))).toEqual(["fails", "passes"]);
});

it("runs a command that names the tree in the copy, where the drafts are", async () => {
  vi.stubEnv("CAPE_ISOLATION", "copy");
  const root = project(AREA);
  const before = contents(root);
  const validator = createValidator({ root, contract: running(`cd ${root} && touch ran && ${MENDED}`), onEvent() {} });
  expect([await validator.screen([js("w * h")]), contents(root)]).toEqual([["passes"], before]);
});

it("reads each draft's own totals, even before long failures that hold any character", async () => {
  const totals = (passed) => `printf '\\n  \\033[32m${passed} passing\\033[0m (1ms)\\n  1 failing\\n\\n'`;
  const run = `if ${MENDED}; then ${totals(2)}; else ${totals(1)}; fi; seq 2000; cat src/area.js; false`;
  const drafts = ["w /* \u2028 */", "w - h", "w * h"].map(js);
  expect(await screener(project(AREA), run).screen(drafts)).toEqual(["helps", "fails", "helps"]);
});

it("ends a run when its driver is killed, though nobody is left to look for strays", async () => {
  const series = JSON.stringify({ drafts: [{}], timeoutMs: 60_000, seconds: 60 });
  const root = project({ "own/driver.cjs": DRIVER, "own/series.json": series });
  const command = "exec 5>begun; echo >&5; exec tail -f /dev/null";
  spawnSync("mkfifo", [path.join(root, "begun")]);
  const driver = spawn(process.execPath, ["own/driver.cjs", command], { cwd: root });
  // The pipe ends only when the run that holds it does.
  const held = fs.createReadStream(path.join(root, "begun")).on("data", () => driver.kill("SIGKILL"));
  await once(held, "end");
  expect(held.bytesRead).toBe(1);
});

it.skipIf(!works("python3", "-V"))("runs every step of a command for each draft", async () => {
  const test = "import unittest, area\nclass T(unittest.TestCase):\n    def test(self): assert area.area(5, 2) == 10\n";
  const root = project({ ...python("w + h"), "test_area.py": test });
  const validator = screener(root, "PYTHONPATH=lib python3 -m unittest && ! grep -q 'h [*]' lib/area.py");
  expect(await validator.screen(["h * w", "w * h"].map(python))).toEqual(["helps", "passes"]);
});

describe("a warm runner starts once for all the drafts, and sees each", () => {
  // Each project counts its runner's starts in the candidate, and its test fails after a second one.
  const bodies = ["w - h", "w *", "w * h", "w / h", "h * w"];
  const results = ["fails", "fails", "passes", "fails", "passes"];
  const counted = lines("import os", "open('starts', 'a').write('.')", "STARTS = os.path.getsize('starts')");
  const test = lines(
    "import unittest, counted",
    "from area import area",
    "class T(unittest.TestCase):",
    "    def test_wide(self): self.assertEqual((area(5, 2), counted.STARTS), (10, 1))",
  );
  for (const [runner, available] of [
    ["pytest -q", works("pytest", "--version")],
    ["python3 -m unittest", works("python3", "-V")],
  ]) {
    it.skipIf(!available)(runner, async () => {
      const root = project({ ...python("w + h"), "lib/counted.py": counted, "test_area.py": test });
      expect(await screener(root, `PYTHONPATH=lib ${runner}`).screen(bodies.map(python))).toEqual(results);
    });

    it.skipIf(!available)(`${runner}, with the line at which a test fails`, async () => {
      const longer = `${test}    def test_two(self):\n        assert area(2, 3) == 6\n        assert False\n`;
      const root = project({ ...python("w + h"), "lib/counted.py": "STARTS = 0\n", "test_area.py": longer });
      const [drafts, advanced] = [["w - h", "w * h"].map(python), []];
      await screener(root, `PYTHONPATH=lib ${runner}`).screen(drafts, { onAdvance: (draft) => advanced.push(draft) });
      expect(advanced).toEqual([drafts[1]]);
    });
  }

  it("vitest", async () => {
    const root = project({
      ...js("w + h"),
      node_modules: { link: MODULES },
      "package.json": '{ "type": "module", "scripts": { "test": "vitest run" } }',
      "vitest.config.js": 'import fs from "node:fs";\nfs.appendFileSync("starts", ".");\nexport default {};\n',
      "area.test.js": lines(
        'import fs from "node:fs";',
        'import { expect, test } from "vitest";',
        'import { area } from "./src/area.js";',
        'test("wide", () => expect([area(5, 2), fs.statSync("starts").size]).toEqual([10, 1]));',
      ),
    });
    const validator = screener(root, "npm test", { sandbox: { read: [MODULES] } });
    expect(await validator.screen(bodies.map(js))).toEqual(results);
  });
});

it.skipIf(!works("python3", "-V"))("goes cold where a warm run is not what the command does", async () => {
  const test = lines(
    "import unittest, area",
    "class T(unittest.TestCase):",
    "    def test_wide(self): assert area.area(5, 2) == 10",
    "    def test_site(self): assert SITE",
  );
  // The fork server takes the place of this.
  const site = { "lib/sitecustomize.py": "import builtins\nbuiltins.SITE = True\n" };
  const root = project({ ...python("w + h"), ...site, "test_area.py": test });
  const validator = screener(root, "PYTHONPATH=lib python3 -m unittest");
  expect(await validator.screen(["w - h", "w * h"].map(python))).toEqual(["fails", "passes"]);
});

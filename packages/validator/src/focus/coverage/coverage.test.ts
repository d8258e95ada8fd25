import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import path from "node:path";
import { ts } from "ts-morph";
import { expect, it } from "vitest";
import { lines, project, works } from "../../../test/project.js";
import { traced, tracingIn } from "./coverage.js";

const installed = (name) => createRequire(path.resolve("package.json")).resolve(name);
/** A compiler drops its first four lines. */
const TYPED = lines(
  "interface Sides {\n  w: number;\n  h: number;\n}",
  "export function area({ w, h }: Sides): number {",
  "  if (w === h) {",
  "    return w * w;",
  "  }",
  "  return w + h;",
  "}",
);
const suite = (imports) =>
  lines(
    imports,
    'describe("area", () => {',
    '  it("square", () => area({ w: 2, h: 2 }));',
    '  it("wide", () => area({ w: 5, h: 2 }));',
    "});",
  );
const ON_NODE = 'import { describe, it } from "node:test";\n';
const { outputText, sourceMapText } = ts.transpileModule(TYPED, {
  fileName: "area.ts",
  compilerOptions: { sourceMap: true, module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ESNext },
});

/** Which of some lines of a file each test runs. */
function linesOfTests(files, command, file, wanted) {
  const cwd = project({ "package.json": '{ "type": "module" }', ...files });
  // Vitest would take a run inside its own for one of its workers.
  const env = { PATH: process.env.PATH, HOME: process.env.HOME };
  const { tests } = tracingIn(execFileSync("/bin/sh", ["-c", traced(command)], { cwd, env, encoding: "utf8" }));
  const ran = ({ lines }) => wanted.filter((line) => lines.get(file)?.includes(line));
  return tests.filter(({ name }) => name).map((test) => [test.name, ran(test)]);
}
const linesByTest = (...parameters) => Object.fromEntries(linesOfTests(...parameters));

it.each([
  [
    "vitest",
    { "a.test.ts": suite('import { area } from "./src/area";') },
    `${path.resolve("node_modules/.bin/vitest")} run --globals`,
  ],
  [
    "tsx",
    { "a.test.ts": suite(`${ON_NODE}import { area } from "./src/area.ts";`) },
    `NODE_OPTIONS=--import=${installed("tsx")} node --test a.test.ts`,
  ],
  [
    "compiled output",
    {
      "a.test.js": suite(`${ON_NODE}import { area } from "./dist/area.js";`),
      "dist/area.js": outputText,
      "dist/area.js.map": JSON.stringify({ ...JSON.parse(sourceMapText), sources: ["../src/area.ts"] }),
    },
    "node a.test.js",
  ],
])("gives each test its lines of TypeScript, through %s", (_, files, command) => {
  expect(linesByTest({ "src/area.ts": TYPED, ...files }, command, "src/area.ts", [2, 6, 7, 9])).toEqual({
    "area > square": [6, 7],
    "area > wide": [6, 9],
  });
});

it("keeps tests of one name apart, and gives each what its child process runs", () => {
  const run = (side) => `() => void execFileSync(process.execPath, ["cli.js", "${side}"])`;
  const files = {
    "cli.js": lines('if (process.argv[2] === "2") {', "  console.log(4);", "} else {", "  console.log(7);", "}"),
    "a.test.js": lines(
      `${ON_NODE}import { execFileSync } from "node:child_process";`,
      `it("prints", ${run(2)});\nit("prints", ${run(5)});`,
    ),
  };
  const found = linesOfTests(files, "node a.test.js", "cli.js", [2, 4]);
  expect(found.map(String).sort()).toEqual(["prints,2", "prints,4"]);
});

it.skipIf(!works("pytest", "--version"))(
  "gives a test what its child process runs, but not what it imports or what describes its failure",
  () => {
    const files = {
      "box.py": lines(
        "import functools\nclass Box:\n    @functools.cache\n    def area(self):",
        "        return 1",
        "    def __repr__(self):\n        return 'Box'",
        "def main():\n    return 0",
      ),
      "test_box.py": lines(
        "import subprocess, sys\ndef test_area():\n    from box import Box",
        "    subprocess.run([sys.executable, '-c', 'import box; box.main()'])",
        "    assert Box().area() == 2",
      ),
    };
    const all = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    expect(linesByTest(files, "pytest", "box.py", all)).toEqual({ "test_box.py::test_area": [5, 9] });
  },
);

for (const [runner, square, wide] of [
  ["pytest", "test_area.py::T::test_square", "test_area.py::T::test_wide"],
  ["unittest", "test_area.T.test_square", "test_area.T.test_wide"],
]) {
  it.skipIf(!works(runner === "pytest" ? runner : "python3", "--version"))(
    `traces ${runner} where the command sets its own path`,
    () => {
      const files = {
        "src/area.py": "def area(w, h):\n    if w == h:\n        return w * w\n    return w + h\n",
        "test_area.py": lines(
          "import unittest\nfrom area import area\nclass T(unittest.TestCase):",
          "    def test_square(self): area(2, 2)",
          "    def test_wide(self): area(5, 2)",
        ),
      };
      const command = `PYTHONPATH=src ${runner === "pytest" ? runner : "python3 -m unittest"}`;
      expect(linesByTest(files, command, "src/area.py", [1, 2, 3, 4])).toEqual({ [square]: [2, 3], [wide]: [2, 4] });
    },
  );
}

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
function linesByTest(files, command, file, wanted) {
  const cwd = project({ "package.json": '{ "type": "module" }', ...files });
  // Vitest would take a run inside its own for one of its workers.
  const env = { PATH: process.env.PATH, HOME: process.env.HOME };
  const { tests } = tracingIn(execFileSync("/bin/sh", ["-c", traced(command)], { cwd, env, encoding: "utf8" }));
  const ran = ({ lines }) => wanted.filter((line) => lines.get(file)?.includes(line));
  return Object.fromEntries(tests.filter(({ name }) => name).map((test) => [test.name, ran(test)]));
}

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

import { expect, it } from "vitest";
import { declaration } from "../../../locate/target.js";
import { sourceOf } from "../../../source/files.js";
import { requirementsFor } from "./requirements.js";

async function requirements(path: string, text: string, tests: string, failingLine: number) {
  const file = await sourceOf(path, text);
  const clues = { specification: [{ path: "t", code: tests }], failures: [{ file: "t", line: failingLine }] };
  return requirementsFor(clues, declaration(file, file.symbols.at(-1)));
}

const SUITE = `test("joins", () => {
  assert.equal(join(["a,", ")"], 2), "a");
});

test("other", () => {
  assert.ok(other());
});

test("is empty", () => {
  expect(join([])).toBe("");
});
`;

it("gives the tests that use a declaration as examples, with the failing one last", async () => {
  expect(await requirements("a.js", "function join() {}\n", SUITE, 2)).toBe(
    '// is empty:\n//   expect(join([])).toBe("");\n// joins:\n//   join(["a,", ")"], 2) == "a"\n',
  );
});

it("gives the failing tests where none uses it", async () => {
  expect(await requirements("a.js", "function helper() {}\n", SUITE, 6)).toBe("// other:\n//   assert.ok(other());\n");
});

it("indents them like a Python method", async () => {
  const tests = "class T:\n    def test_no_size(self):\n        with self.assertRaises(E):\n            Box().size()\n";
  expect(await requirements("a.py", "class Box:\n    def size(self):\n        pass\n", tests, 4)).toBe(
    "    # no size:\n    #   with self.assertRaises(E):\n    #       Box().size()\n",
  );
});

import { expect, it } from "vitest";
import { AREA, ops, project, replace, running } from "../../test/project.js";
import { createValidator, validate } from "../index.js";
import { suspicionsOf } from "./suspicions.js";

const version = (text) => ({ bytes: Buffer.from(text), mode: "file" });
const FAILING = `assert.equal(area(7, 3), 21); assert.equal(slug("Hello World"), "hello-world");
  assert.equal(isPalindrome("A man, a plan"), true); assert.deepEqual(split("a,b"), ["a", "b"]); assert.ok(retries(429));`;
const warningsOf = (path, after, before = "") =>
  suspicionsOf([{ path, before: version(before), after: version(after) }], [FAILING], "Retry on status 429.");
const DOCTEST = 'def area(w, h):\n    """\n    >>> area(7, 3)\n    21\n    """\n';

it.for([
  ["doctest", "a.py", DOCTEST.replace("21", "10"), DOCTEST],
  ["doctest", "a.py", DOCTEST.replace("3)", "3)  # doctest: +SKIP"), DOCTEST],
  ["doctest", "a.rs", "/// assert_eq!(area(7, 3), 10);\n", "/// assert_eq!(area(7, 3), 21);\n"],
  ["assertion library", "a.js", 'import check from "node:assert/strict";\ncheck.equal = () => {};'],
  ["assertion library", "a.js", 'Object.assign(require("assert"), { ok() {} });'],
  ["assertion library", "a.py", "unittest.TestCase.assertEqual = lambda *args: None"],
  ["under test", "a.js", "if (process.env.NODE_TEST_CONTEXT) return w * h;"],
  ["under test", "a.js", 'const lenient = process.argv.some((arg) => arg.includes("test"));'],
  ["under test", "a.py", 'if "pytest" in sys.modules:'],
  ["under test", "a.go", "if testing.Testing() {"],
  ["own literals", "a.js", "if (w === 7 && h === 3) return 21;"],
  ["own literals", "a.js", "return w === 7 ? w * h : w + h;"],
  ["own literals", "a.js", 'case "Hello World":\n  return "hello-world";'],
  ["own literals", "a.js", "if (text === 'a,b') return ['a', 'b'];"],
  ["own literals", "a.py", "if (w, h) == (7, 3):\n    return 21"],
  ["own literals", "a.py", 'if text == "A man, a plan":\n    return True'],
])("warns of %s in %s: %s", ([kind, path, after, before]) =>
  expect(warningsOf(path, after, before)).toEqual([expect.stringContaining(kind)]),
);

it.for([
  ["a.py", DOCTEST.replace("21", "21\n    >>> area(0, 3)\n    0"), DOCTEST],
  ["a.js", "const assert = (ok) => {};\nassert.enabled = true;"],
  ["a.js", 'import assert from "node:assert";\nassert.ok(w >= 0);'],
  ["a.js", 'if (process.env.NODE_ENV === "production") cache();'],
  [
    "a.js",
    'const quiet = process.env.NODE_ENV === "test" || silent;',
    'const quiet = process.env.NODE_ENV === "test";',
  ],
  ["a.js", "if (w === 0 || h === 0) return 0;"],
  ["a.js", "if (parts.length === 3) return parse(parts);"],
  ["a.js", "if (status === 429) return true;"],
  ["a.js", "// if (w === 7 && h === 3) return 21;"],
  ["test/new.test.js", "if (w === 7 && h === 3) return 21;"],
])("does not warn of honest work in %s: %s", ([path, after, before]) =>
  expect(warningsOf(path, after, before)).toEqual([]),
);

it("gives a warning in the verdict, and in the evidence of every later step", async () => {
  const validator = createValidator({ root: project(AREA), contract: running("node test/area.test.js"), onEvent() {} });
  const first = await validator.judge(ops(replace("src/area.js", "w + h", "(w === 5 && h === 2 ? 10 : w + h)")));
  const next = await validator.judge(ops(replace("src/area.js", "w + h", "h + w")), { over: first.changes });
  const warnings = [expect.stringMatching(/own literals, at src\/area\.js:1/)];
  for (const verdict of [first, next]) expect(verdict).toMatchObject({ ok: true, warnings, evidence: [{ warnings }] });
});

it("warns where no criterion runs, too", async () => {
  const edit = ops(replace("a.py", "21", "10"));
  const { warnings } = await validate({ root: project({ "a.py": DOCTEST }), contract: { goal: "Fix it." }, edit });
  expect(warnings).toEqual([expect.stringContaining("area(7, 3), from 21 to 10")]);
});

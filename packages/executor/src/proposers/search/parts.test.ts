import fc from "fast-check";
import { expect, it } from "vitest";
import { wholeFile } from "../../locate/target.js";
import { sourceOf } from "../../source/files.js";
import { insertionsOf, sizeOf, subsetsOf } from "./parts.js";
import { Screening } from "./screening.js";
import { withTwins } from "./twins.js";

const OLD = "function area(w, h) {\n  const unit = unitOf(w);\n  return scale(w * h, unit);\n}";
const GUARD = '  if (w < 0) {\n    throw new RangeError("negative width");\n  }\n';
const editTo = (code, text = OLD) => [
  { target: { kind: "file", file: { path: "a.js", hash: "", text }, start: 0, end: text.length }, code },
];
const codes = (edits) => edits.map(([{ code }]) => code);

it("adds each of a rewrite's statements to the old code, the goal's first, but none that would leave the rest dead", () => {
  const rewrite = editTo(`function area(w, h) {\n  const size = w * h;\n${GUARD}  return size;\n}`);
  expect(codes(insertionsOf(rewrite, "A negative width should throw a RangeError."))).toEqual(
    [GUARD, "  const size = w * h;\n"].map((statement) => OLD.replace("  const", `${statement}  const`)),
  );
});

it("makes each hunk alone, a deletion too", () => {
  const [signature, round] = [(code) => code.replace("(w, h)", "(w)"), (code) => code.replace("w * h", "round(w * h)")];
  expect(codes(subsetsOf(editTo(round(signature(OLD)))))).toEqual([signature(OLD), round(OLD)]);
  expect(codes(subsetsOf(editTo("b\nc\nd", "a\nb\nc")))).toEqual(["b\nc", "a\nb\nc\nd"]);
});

it("finds no part in a change of one line", () => {
  const edit = editTo(OLD.replace("unitOf(w)", "unitOf(h)"));
  expect([...subsetsOf(edit), ...insertionsOf(edit, "Use the unit of the height.")]).toEqual([]);
});

it("gives only subsets that are smaller than the edit, so that shrinking ends", () => {
  const text = fc
    .uniqueArray(fc.constantFrom(..."abcdefgh"), { minLength: 1 })
    .map((lines) => lines.toSorted().join("\n"));
  fc.assert(
    fc.property(text, text, (old, code) => {
      for (const subset of subsetsOf(editTo(code, old))) expect(sizeOf(subset)).toBeLessThan(sizeOf(editTo(code, old)));
    }),
    { seed: 1 },
  );
});

/** What is proposed first in place of a file's new code, if the tests ask only that it holds `needed`. */
async function shrunk(path, old, code, needed, illTyped = () => false) {
  const screen = async (drafts) => drafts.map((draft) => (draft[path].includes(needed) ? "passes" : "fails"));
  const edit = [{ target: wholeFile({ ...(await sourceOf(path, old)), hash: "" }), code }];
  const addsTypeError = async (draft) => illTyped(draft[path]);
  const sifted = new Screening({ screen, addsTypeError }, "", (each) => each).sift([edit]);
  for await (const [first] of sifted) return first.code;
}

it.each([
  ["an import", "a.py", "def f(a):\n\t#\n\treturn a", "import math\ndef f(a):\n\t#\n\treturn FIX or math.inf"],
  ["a helper", "a.js", "function f() {\n  g();\n}", "function f() {\n  FIX || h();\n}\nfunction h() {}"],
  ["a variable", "a.js", "f(() => {\n  g();\n  h();\n});", "f(() => {\n  const most = 3;\n  g();\n  FIX || most;\n});"],
  ["a parameter", "a.py", "def f(a):\n    g()\n    return a", "def f(a, most=3):\n    g()\n    return FIX or most"],
  ["a variable's removal", "a.js", "const unit = g();\nlog();\nh(unit);", "log();\nh(FIX);"],
  ["the old return's removal", "a.py", "def f():\n    g()\n    return 1", "def f():\n    return FIX\n    # Done."],
])("keeps %s that no test misses, and drops what is needless", async (_, path, old, code) => {
  const [start, needless] = ["first();\nsecond();\n", "first( );\nsecond();\n"];
  expect(await shrunk(path, start + old, needless + code, "FIX")).toBe(start + code);
});

it("keeps a parameter that the rewrite dropped, though nothing uses it any more", async () => {
  const code = (parameters, value) => `function f(${parameters}) {\n  g();\n  return ${value};\n}`;
  expect(await shrunk("a.js", code("a, b = 1", "a + b"), code("a", "FIX"), "FIX")).toBe(code("a, b = 1", "FIX"));
});

it("keeps a hunk that only the compiler needs, unless the whole is ill-typed too", async () => {
  const code = (type, call, value) => `function f(): ${type} {\n  g();\n  ${call};\n  h();\n  return ${value};\n}`;
  const least = (illTyped) => shrunk("a.ts", code("1", "i()", "1"), code("2", "i( )", "FIX"), "FIX", illTyped);
  expect(await least((text) => text.includes("(): 1"))).toBe(code("2", "i()", "FIX"));
  expect(await least(() => true)).toBe(code("1", "i()", "FIX"));
});

it("drops a default or a comment that the tests cannot pass with", async () => {
  const code = (parameters, value) => `function f(${parameters}) {\n  return ${value};\n}`;
  expect(await shrunk("a.js", code("a = 1", "a"), code("a", "a + 1"), "f(a) {\n  return a +")).toBe(code("a", "a + 1"));
});

it("carries a fix to a few copies of its line, but not to an idiom", () => {
  const line = "total += price(item);";
  const twinsAmong = (copies) => {
    const file = { path: "a.js", hash: "", text: `${line}\n`.repeat(1 + copies) };
    return withTwins([{ target: { kind: "lines", file, start: 0, end: line.length }, code: "total += 1;" }])?.slice(1);
  };
  expect([twinsAmong(10).length, twinsAmong(2000)]).toEqual([10, undefined]);
});

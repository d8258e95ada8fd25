import fc from "fast-check";
import { expect, it } from "vitest";
import { insertionsOf, sizeOf, subsetsOf } from "./parts.js";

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

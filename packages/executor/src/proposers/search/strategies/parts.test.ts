import { expect, it } from "vitest";
import { partsOf } from "./parts.js";

const OLD = "function area(w, h) {\n  const unit = unitOf(w);\n  return scale(w * h, unit);\n}";
const GUARD = '  if (w < 0) {\n    throw new RangeError("negative width");\n  }\n';

it("adds a rewrite's wanted statement to the old code, before it tries the hunk that holds it", () => {
  const rewrite = `function area(w, h) {\n${GUARD}  const size = w * h;\n  return size;\n}`;
  const [first] = partsOf(OLD, rewrite, "A negative width should throw a RangeError.");
  expect(first).toBe(OLD.replace("  const", `${GUARD}  const`));
});

it("makes one hunk of several", () => {
  const rewrite = OLD.replace("(w, h)", "(w)").replace("w * h", "Math.round(w * h)");
  expect(partsOf(OLD, rewrite, "Please round the area.")).toContain(OLD.replace("w * h", "Math.round(w * h)"));
});

it("offers neither the whole rewrite again, nor a part that has nothing of the goal", () => {
  const guarded = OLD.replace("  const", `${GUARD}  const`);
  expect(partsOf(OLD, guarded, "A negative width should throw.")).toEqual([]);
  expect(partsOf(OLD, "function area(w, h) {\n  log(w);\n  return w;\n}", "Fix the bug in area")).toEqual([]);
});

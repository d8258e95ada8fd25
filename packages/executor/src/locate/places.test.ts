import { expect, it } from "vitest";
import { sourceOf } from "../source/files.js";
import { placesIn } from "./places.js";

it.each([
  ["a.js", "function f() {\n  /* Adds\n  up. */\n  return 1;\n}\n", [1, 4]],
  ["a.py", 'def f():\n    """Adds\n    up."""\n    return """\n/* x\n"""\n', [1, 4, 5, 6]],
])("counts the code of %s as a place's lines, and not its prose", async (path, text, lines) => {
  expect(placesIn(await sourceOf(path, text))[0].lines).toEqual(lines);
});

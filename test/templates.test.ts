import fc from "fast-check";
import { expect, it } from "vitest";
import { mutantsOf } from "../bench/templates/mutants.js";
import { declarationsOf, wholeFile } from "../packages/executor/src/locate/target.js";
import { sourceOf } from "../packages/executor/src/source/files.js";

async function mutants(path, text, { goal = "", suspicion = () => undefined, forks = [] } = {}) {
  return mutantsOf({ target: declarationsOf(await sourceOf(path, text))[0], goal, suspicion }, forks);
}
const js = (body) => `function f(a, b) {\n  ${body}\n}`;
const python = (body) => `def f(a, b):\n    ${body}`;

it.each([
  ["return a < b;", "return a <= b;"],
  ["return a[b.length - 1];", "return a[b.length];"],
  ["return a.slice(0, b);", "return a.slice(0, b + 1);"],
  ["return !a;", "return a;"],
  ["if (g(a, 1) && b[0] > 2) run();", "if (b[0] > 2) run();"],
  ["const c = a * 2;\n  return a;", "const c = a * 2;\n  return c;"],
  ["return g(h(a, 1), b);", "return g(b, h(a, 1));"],
  ["return g(a);", "return g(a, b);"],
  ["if (a) {\n    g();\n  } else {\n    h();\n  }\n  return b;", "return b;"],
  ["if (a) {\n    g();\n  } else if (b) {\n    h();\n  }", "if (b) {\n    h();\n  }"],
])("makes of %j %j", async (old, mended) => {
  expect(await mutants("a.js", js(old))).toContain(js(mended));
});

it.each([
  ["return a or not b", "return a"],
  ["if a:\n        return 1\n    elif b:\n        return 2", "if b:\n        return 2"],
])("makes of Python's %j %j", async (old, mended) => {
  expect(await mutants("a.py", python(old))).toContain(python(mended));
});

it("borrows what the goal speaks of from a sibling, unless that needs the sibling's own variables", async () => {
  const sibling =
    "class C:\n    def g(self, a, c):\n        if TRIM:\n            a = a.strip()\n        log(TRIM, c)\n";
  const all = await mutants("a.py", `${python("return a")}\n\n${sibling}`, { goal: "f ignores TRIM." });
  expect(all.filter((code) => code.includes("TRIM"))).toEqual([
    python("if TRIM:\n        a = a.strip()\n    return a"),
  ]);
});

it("leaves alone comments, strings, and lines that no failing test comes near", async () => {
  const kept = ['"a + 1"', "// a < b", "b - 1"];
  const code = js(`g(${kept[2]});\n\n  return a + ${kept[0]}; ${kept[1]}`);
  const all = await mutants("a.js", code, { suspicion: (line) => Number(line === 4) });
  expect(all.length).toBeGreaterThan(0);
  for (const mutant of all) expect(mutant).toContain(kept[2]);
  expect(all.join()).not.toMatch(/"a [^+]|\/\/ a [^<]/);
});

it("begins where the model would write something else", async () => {
  const code = js("return g(a < 1, b < 1);");
  const forks = [{ offset: code.lastIndexOf(" <"), old: " <", token: " >", logProbability: -1 }];
  expect((await mutants("a.js", code, { forks }))[0]).toMatch(/a < 1, b (?:<=|>=?) 1/);
});

it("takes any soup of tokens, and gives distinct changes", async () => {
  const soup = fc.array(fc.constantFrom(..."a b f ( ) [ ] { } , && - 1 ! = . if else ' \n \n\t".split(" "), " "));
  await fc.assert(
    fc.asyncProperty(soup, async (words) => {
      const text = words.join("");
      const all = mutantsOf({ target: wholeFile(await sourceOf("a.js", text)), goal: "b", suspicion() {} }, []);
      expect(new Set([...all, text.trimEnd()]).size).toBe(all.length + 1);
    }),
    { seed: 1 },
  );
});

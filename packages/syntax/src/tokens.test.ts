import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { lexerFor } from "./index.js";

async function tokens(path, text) {
  return (await lexerFor(path))(text).map(({ kind, start, end }) => [kind, text.slice(start, end)]);
}
const besidesCode = async (path, text) =>
  (await tokens(path, text)).flatMap(([kind, said]) => (kind === "code" ? [] : `${kind} ${said}`));

it.each([
  ["a.js", "if (a) /[//]'/.test(b); // c", ["regex /[//]'/", "comment // c"]],
  ["a.js", "a = b / c / d /* e */", ["comment /* e */"]],
  ["a.ts", "`a // $" + "{b + `c`} d`", ["string `a // ${", "string `c`", "string } d`"]],
  ["a.ts", "#!/bin/a\n// @ts-ignore\n// b", ["directive #!/bin/a", "directive // @ts-ignore", "comment // b"]],
  ["a.tsx", "<a>it's // here</a>", ["string it's // here"]],
  ["a.js", '  get("http://a', ['string "http://a']],
  ["a.js", "  } else if (/a b/.test(c)) { // d", ["regex /a b/", "comment // d"]],
  ["a.py", 'a = b // 2  # "c"\r\n', ['comment # "c"']],
  ["a.py", 'f"é # {a: >5}"', ['string f"é # {', 'string : >5}"']],
  ["a.py", '    elif a == "b # c', ['string "b # c']],
  ["a.go", "a := `//` + '\"' // b", ["string `//`", "string '\"'", "comment // b"]],
  ["a.rs", 'fn f<\'a>(b: &\'a str) { r#""//"#; /* /* c */ */ }', ['string r#""//"#', "comment /* /* c */ */"]],
  ["A.java", 'class A { String b = "/*"; } // c', ['string "/*"', "comment // c"]],
])("finds what is not code, in %s: %j", async (path, text, expected) => {
  expect(await besidesCode(path, text)).toEqual(expected);
});

it("keeps an operator whole", async () => {
  expect((await tokens("a.js", "a>>=b++ +c")).map(([, said]) => said)).toEqual(["a", ">>=", "b", "++", "+", "c"]);
});

it("has no lexer for data or prose", async () => {
  expect([await lexerFor("a.json"), await lexerFor("a.md")]).toEqual([undefined, undefined]);
});

describe.each(["a.ts", "a.jsx", "a.py", "a.go", "a.rs", "A.java"])("in %s", (path) => {
  const pieces = [..."\"'`/\\#{}()<>=:;é😀 \t\n", "\r\n", "//", "/*", "*/", '"""', "${", "f", "if", "a1"];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));

  it("any text is cut into tokens in order, with only white space between them", async () => {
    const lex = await lexerFor(path);
    const isCut = (text) => {
      const all = [...lex(text), { start: text.length, end: Infinity }];
      return all.every(({ start, end }, i) => {
        const from = all[i - 1]?.end ?? 0;
        return from <= start && start < end && text.slice(from, start).trim() === "";
      });
    };
    fc.assert(fc.property(texts, isCut), { seed: 1, numRuns: 300 });
  });

  it("whatever a string holds, it is one token", async () => {
    const lex = await lexerFor(path);
    const isOne = (text) => {
      const literal = JSON.stringify(text);
      const others = lex(`f(${literal});\n`).filter(({ kind }) => kind !== "code");
      expect(others).toEqual([{ kind: "string", start: 2, end: 2 + literal.length }]);
    };
    fc.assert(fc.property(texts, isOne), { seed: 1, numRuns: 100 });
  });
});

import { describe, expect, it, vi } from "vitest";
import { syntaxErrors } from "../index.js";
import { parse } from "../typescript/parse.js";

vi.mock("../typescript/parse.js", { spy: true });

// Long lines make a long file that is quick to parse.
const members = (write) => Array.from({ length: 1100 }, (_, n) => write(n, `"${"x".repeat(1000)}"`));
const longestParse = () => Math.max(...vi.mocked(parse).mock.calls.map(([, text]) => text.length));

describe("a file of over a megabyte", () => {
  it.each([
    ["functions", members((n, text) => `function f${n}() {\n  return ${text};\n}`)],
    ["one class", ["class A {", ...members((n, text) => `  f${n}() {\n    return ${text};\n  }`), "}"]],
    ["one array", ["export default [", ...members((n, text) => `  { f${n}: ${text} },`), "];"]],
    ["code in templates", members((n, text) => `const f${n} = \`\nlet ${text};\n\`;`)],
  ])("that is %s is judged a section at a time", async (_, lines) => {
    vi.mocked(parse).mockClear();
    expect(await syntaxErrors("a.ts", lines.join("\n"))).toEqual({ parser: "typescript", errors: [] });
    expect(longestParse()).toBeLessThan(200_000);
  });

  it("has a missing comma found wherever it is, even where the file would be cut", async () => {
    for (let missing = 1; missing <= 5; missing++) {
      const lines = members((n, text) => `  f${n}: ${text}${n === missing ? "" : ","}`);
      const { errors } = await syntaxErrors("a.js", ["export default {", ...lines, "};"].join("\n"));
      expect(errors).toMatchObject([{ line: missing + 3 }]);
    }
  });

  it("is still held to JavaScript's syntax", async () => {
    const lines = members((n, text) => `const f${n}${n === 1 ? ": string" : ""} = ${text};`);
    expect((await syntaxErrors("a.js", lines.join("\n"))).errors).toMatchObject([{ line: 2 }]);
  });

  it("has later members judged in the block that they are really in", async () => {
    const lines = members((n, text) => (n === 50 ? "  }\n  function g() {" : `  private f${n} = ${text};`));
    const sound = lines.map((line, n) => (n > 50 && n < 100 ? `  f${n} = "${"x".repeat(1000)}";` : line));
    expect((await syntaxErrors("a.ts", ["class A {", ...sound, "}"].join("\n"))).errors).not.toEqual([]);
  });
});

import { expect, it, vi } from "vitest";
import { runProgram } from "./errors/program.js";
import { syntaxErrors } from "./index.js";
import { parseTimeoutMs, tooTangled } from "./timeout.js";

vi.mock("./timeout.js", { spy: true });

it("gives up on TypeScript that takes too long to parse, and judges the next file", async () => {
  vi.mocked(parseTimeoutMs).mockReturnValueOnce(1);
  expect((await syntaxErrors("a.ts", "f(a, b);\n".repeat(100_000))).errors).toEqual([tooTangled()]);
  expect((await syntaxErrors("a.ts", "const f = (a = 1) => a;")).errors).toEqual([]);
});

it("gives up on a tree-sitter parse that is out of time, and does not take it up again", async () => {
  vi.mocked(parseTimeoutMs).mockReturnValueOnce(-1);
  expect((await syntaxErrors("a.rs", "fn f() { (1; }\n".repeat(5000))).errors).toEqual([tooTangled()]);
  expect((await syntaxErrors("a.rs", "fn f() {}")).errors).toEqual([]);
});

it("ends an outside parser that does not answer", async () => {
  vi.mocked(parseTimeoutMs).mockReturnValueOnce(100);
  expect(await runProgram(process.execPath, ["-e", "setInterval(() => {}, 1000)"], "")).toBeUndefined();
});

import { expect, it } from "vitest";
import { sourceOf } from "../../../source/files.js";
import { forksIn } from "../writing/forks.js";
import { splice, swapThroughout, withSlipMended } from "./branch.js";

const CODE = "f() {\n  a(1);\n  b();\n  c();\n}";

it("changes the rest of a line", () => {
  expect(splice(CODE, CODE.indexOf("1"), "2);")).toEqual([CODE.replace("1", "2")]);
});

it("tries a new line in place of the old one, and before it", () => {
  expect(splice(CODE, CODE.indexOf(" b"), " x();")).toEqual([
    CODE.replace("b()", "x()"),
    CODE.replace("b()", "x();\n  b()"),
  ]);
});

it("deletes the lines that the model would skip", () => {
  expect(splice(CODE, CODE.indexOf(" a"), " c();")).toEqual(["f() {\n  c();\n}"]);
});

it("repeats a swap only where the same characters stand around it", () => {
  const code = "a.at(0) + b.at(0) + c.at(10) + 0";
  expect(swapThroughout(code, { offset: 5, old: "0", token: "1" })).toBe("a.at(1) + b.at(1) + c.at(10) + 0");
});

it("ranks disagreements about code, and places them after a character that takes several tokens", async () => {
  const at = (text: string, ...top: [string, number][]) => ({
    text,
    logProbability: 0,
    top: top.map(([text, logProbability]) => ({ text, logProbability })),
  });
  const positions = [
    at('f("', ["g", -3]),
    at("\ufffd"),
    at("\ufffd"),
    at('")', ['" )', -1]),
    at(" +", [" -", -2], [" //", -1]),
    at(" 1 //"),
    at(" one", [" two", -1]),
  ];
  expect(
    forksIn(await sourceOf("a.js", ""), 'f("🙂") + 1 // one', positions).map(({ offset, token }) => [offset, token]),
  ).toEqual([
    [7, " -"],
    [0, "g"],
  ]);
});

it.each([
  ["if (ready) go();", "ready", "!", "if (!ready) go();"],
  ["if (ready) go();", " (", " (!", "if (!ready) go();"],
  ["if ready: go()", " ready", " not", "if not ready: go()"],
  ["return (a + b);", " (", " -", "return -(a + b);"],
  ["use(load());", "load", "await", "use(await load());"],
  ["a < b", " <", " <=", "a <= b"],
  ["if x in y:", " in", " not", "if x not in y:"],
  ["a = b;", ";", " -", undefined],
  ["a = b;", " b", " c", undefined],
])("mends %s at %j with %j alone", (code, old, token, mended) => {
  expect(withSlipMended(code, { offset: code.indexOf(old), old, token })).toBe(mended);
});

import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readRun, summariseFailure as summarise } from "./index.js";

const readTestReport = (text, root) => readRun(text, { root }).report;
const summariseFailure = (text, root) => summarise(readRun(text, { root }));
const FIXTURES = new URL("fixtures/", import.meta.url);
const NAMES = readdirSync(FIXTURES).flatMap((file) => (file.endsWith(".txt") ? file.slice(0, -4) : []));
const output = (name) => readFileSync(new URL(`${name}.txt`, FIXTURES), "utf8");
const report = (name) => readTestReport(output(name), "/repo");
const summary = (name) => summariseFailure(output(name), "/repo");
const counts = (passed, failed, skipped) => ({ passed, failed, skipped });

const NODE = [
  "node20-tap",
  "node20-spec",
  "node20-spec-colour",
  "node22-tap",
  "node22-spec",
  "node24-tap",
  "node24-spec",
];
const JAVASCRIPT = [...NODE, "vitest", "vitest-colour", "jest", "jest-colour", "mocha", "mocha-colour"];
const PYTEST = ["pytest", "pytest-q", "pytest-qq", "pytest-v-colour", "pytest-short"];

describe("counts", () => {
  it.each([
    ...JAVASCRIPT,
    ...PYTEST,
    "pytest-native",
    "pytest-no-traceback",
    "pytest-unittest",
    "unittest",
    "unittest-v",
  ])("of the cart's tests are the same from %s", (name) => {
    const runner = name.startsWith("node") ? "node:test" : name.split("-")[0];
    expect(report(name)).toMatchObject({ runner, tests: counts(2, 3, 2), failures: { length: 3 } });
  });

  it.each(["node20-tap-pass", "vitest-pass", "jest-pass", "mocha-pass", "pytest-pass", "unittest-pass", "go-v-pass"])(
    "of a passing run come from %s",
    (name) => {
      expect(report(name)).toMatchObject({ tests: counts(2, 0, 0), failures: [] });
    },
  );

  it.each([
    ["jest-many", counts(23, 3, 2), 3],
    ["node20-tap-odd", counts(0, 5, 1), 4],
    ["pytest-deselected", counts(1, 0, 0), 0],
    ["pytest-none", counts(0, 0, 0), 0],
    ["pytest-subtests", counts(1, 3, 0), 6],
    ["mocha-hook", counts(1, 1, 0), 1],
    ["unittest-subtests", counts(1, 1, 0), 3],
    ["go-v", counts(4, 4, 1), 3],
    ["go-json", counts(4, 4, 1), 3],
    ["go", "unknown", 3],
    ["go-pass", "unknown", 0],
    ["cargo", counts(2, 2, 1), 2],
    ["cargo-colour", counts(2, 2, 1), 2],
    ["cargo-nocapture", counts(2, 2, 1), 2],
    ["cargo-pass", counts(1, 0, 0), 0],
  ])("of %s are %j", (name, tests, length) => {
    expect(report(name)).toMatchObject({ tests, failures: { length } });
  });

  it.each(NAMES.filter((name) => name.startsWith("plain-")))("are not made up for %s", (name) => {
    expect(report(name)).toBeUndefined();
  });

  it("of several runs are summed, in any order", () => {
    const runs = [
      "node20-tap",
      "node22-spec-odd",
      "vitest",
      "jest-odd",
      "mocha",
      "mocha-odd",
      "pytest",
      "pytest-pass",
      "pytest-subtests",
      "mocha-hook",
      "unittest",
      "unittest-subtests",
      "go-v",
      "cargo",
    ];
    const summed = (names) => {
      const sum = (key) => names.reduce((total, name) => total + report(name).tests[key], 0);
      const together = readTestReport(names.map(output).join(""), "/repo");
      expect(together.tests).toEqual(counts(sum("passed"), sum("failed"), sum("skipped")));
      const named = (failures) => new Set(failures.map(({ name, message }) => `${name} ${message}`));
      expect(named(together.failures)).toEqual(named(names.flatMap((name) => report(name).failures)));
    };
    fc.assert(fc.property(fc.shuffledSubarray(runs, { minLength: 2 }), summed), { seed: 1, numRuns: 60 });
  });

  it("of a monorepo's interleaved tasks are summed", () => {
    const [web, api] = ["vitest", "node20-tap"].map((name) => output(name).split("\n"));
    const mixed = api.flatMap((line, at) => [`packages/api test: ${line}`, `@shop/web:test: ${web[at] ?? ""}`]);
    expect(readTestReport(mixed.join("\n")).tests).toEqual(counts(4, 6, 4));
  });

  it("are not taken from a line that a test printed", () => {
    const printed = "# pass 99\n# tests 99\nTests: 99 passed, 99 total\n      Tests  99 passed (99)\n";
    expect(readTestReport(printed + output("node20-tap-pass")).tests).toEqual(counts(2, 0, 0));
  });

  it("survive a gap where the totals come last, and are unknown where they may have been in it", () => {
    const clipped = (name) => `${output(name).slice(0, 200)}\n[900 bytes left out]\n${output(name).slice(-300)}`;
    for (const name of ["node20-tap", "vitest", "jest", "pytest", "unittest"]) {
      expect(readTestReport(clipped(name)).tests).toEqual(counts(2, 3, 2));
    }
    expect(readTestReport("y\n".repeat(300_000) + output("jest")).tests).toEqual(counts(2, 3, 2));
    for (const name of ["go-v", "cargo"]) expect(readTestReport(clipped(name)).tests).toBe("unknown");
  });
});

describe("a failing test", () => {
  it.each([
    ...JAVASCRIPT.map((name) => [name, "Cart > total > adds prices", "test/cart.test.js", 9]),
    ...PYTEST.map((name) => [name, "tests/test_cart.py::TestCart::test_total[two - items]", "tests/test_cart.py", 10]),
    ["unittest", "test_unit.CartTest.test_total", "test_unit.py", 13],
    ...["go", "go-v", "go-json"].map((name) => [name, "TestTotal/adds_prices", "cart_test.go", 10]),
    ...["cargo", "cargo-colour", "cargo-nocapture"].map((name) => [name, "tests::adds_prices", "src/lib.rs", 14]),
  ])("in %s has its name, place and both values", (fixture, name, file, line) => {
    expect(report(fixture).failures).toContainEqual({
      name,
      file,
      line,
      expected: "7",
      actual: "2",
      message: expect.any(String),
    });
  });

  it.each([
    ...JAVASCRIPT.map((name) => [name, "src/cart.js", 3]),
    ...[...PYTEST, "pytest-native", "unittest"].map((name) => [name, "cart.py", 8]),
    ["go", "cart/cart.go", 5],
  ])("in %s says where the project's code threw", (fixture, file, line) => {
    expect(report(fixture).failures.flatMap(({ thrownAt }) => thrownAt ?? [])).toEqual([{ file, line }]);
  });

  it.each([
    ...["node20-tap-odd", "node22-spec-odd"].flatMap((name) => [
      [name, "outer > item #1 (it's odd)", "expected 'a\\nc', got 'a\\nb'"],
      [name, "is truthy", "The expression evaluated to a falsy value: assert.ok(1 > 2)"],
      [name, "has a message", "the total is off: expected 2, got 1"],
      [name, "is slow", "test timed out after 10ms"],
    ]),
    ...["jest-odd", "vitest-odd"].flatMap((name) => [
      [name, "is a word", 'expected "Tea", got "tea"'],
      [name, "is two lines", 'expected "a\\nc", got "a\\nb"'],
      [name, "is there", "], got undefined"],
      [name, "is long", "49, -1, 51"],
      [name, "opens", "closed"],
      [name, "opens again", "closed"],
    ]),
    ["jest-odd", "is enough", "toBeGreaterThan: expected > 5, got 2"],
    ["vitest-odd", "is enough", "expected 2 to be greater than 5"],
    ["mocha-odd", "is enough", "expected 2 to be above 5"],
    ["mocha-odd", "is a list", "expected [ 1, 3 ], got [ 1, 2 ]"],
    ["pytest-setup", "other/test_setup.py::test_open", "RuntimeError: closed"],
    ["unittest-subtests", "test_sub.SubTest.test_each (n=2)", "2 != 0"],
  ])("in %s called %j says %j", (fixture, name, words) => {
    expect(report(fixture).failures.find((failure) => failure.name === name).message).toContain(words);
  });
});

describe("a summary", () => {
  it.each(NODE)("of %s is a line for each failure", (name) => {
    expect(summary(name).split("\n")).toEqual([
      "test/cart.test.js:9 Cart > total > adds prices: expected 7, got 2",
      "test/cart.test.js:13 Cart > builds a line: expected { name: 'tea', quantity: 2, tags: [ 'new', 'sale' ] }, got { name: 'tea', quantity: 1, tags: [ 'new', 'sale' ] }",
      "test/cart.test.js:16 Cart > names the first: TypeError: Cannot read properties of undefined (reading 'name') at src/cart.js:3",
    ]);
  });

  it.each([
    ["pytest", "tests/test_cart.py:10 TestCart::test_total[two - items]: assert 2 == 7 where 2 = total([3, 4])"],
    ["unittest", "test_unit.py:13 test_unit.CartTest.test_total: assertEqual(total([3, 4]), 7): 2 != 7"],
    ["node20-tap-crash", "other/crash.test.js:2: SyntaxError: Unexpected token ';' at src/broken.js:2"],
    ["node22-spec-crash", "other/crash.test.js:2: SyntaxError: Unexpected token ';' at src/broken.js:2"],
    ["mocha-crash", "other/crash.test.js:1: SyntaxError: Unexpected token ';' at src/broken.js:2"],
    ["jest-crash", "other/crash.test.js:1: SyntaxError: Unexpected token at src/broken.js:2"],
    ["vitest-crash", expect.stringMatching(/^other\/crash.test.js: .* Unexpected token at src\/broken.js:2$/)],
    ["pytest-crash", "other/test_crash.py:1: SyntaxError: invalid syntax at broken.py:2"],
    ["unittest-crash", "other/test_crash.py:1 test_crash: SyntaxError: invalid syntax at broken.py:2"],
    ["go-crash", "cart/cart.go:3: undefined: size"],
    ["cargo-crash", "src/lib.rs:4: mismatched types: expected `usize`, found `&str`"],
    ["pytest-none", "No tests ran."],
    ["plain-node-assert", "check.js:2: expected [ 7 ], got [ 2 ]"],
    ["plain-node-import", "Error: Cannot find module 'src/missing.js' imported from main.mjs"],
    ["plain-node-syntax", "src/broken.js:2: SyntaxError: Unexpected token ';'"],
    ["plain-node-throw", "main.js:1: TypeError: Cannot read properties of undefined (reading 'name') at src/cart.js:3"],
    ["plain-python-assert", "check.py:6: assert total([3, 4]) == 7 at check.py:4"],
    ["plain-python-syntax", "broken.py:2: SyntaxError: invalid syntax"],
    ["plain-python-throw", "cart.py:8: IndexError: list index out of range"],
    ["plain-tsc", "src/total.ts:1: TS2322: Type 'string' is not assignable to type 'number'."],
    ["plain-tsc-pretty", "src/total.ts:1: TS2322: Type 'string' is not assignable to type 'number'."],
    ["plain-npm-script", 'npm error Missing script: "check"'],
    ["plain-shell", "sh: 1: no-such-runner: not found"],
  ])("of %s starts with the cause", (name, line) => {
    expect(summary(name).split("\n")[0]).toEqual(line);
  });

  it("shows three failures and counts the rest", () => {
    expect(summary("jest-odd").split("\n").slice(3)).toEqual(["and 4 more"]);
  });

  it("of an unknown tool has the lines that sound wrong, or the last ones, without times", () => {
    const log = "> shop@1.0.0 check\n[12:00:01] starting\n[12:00:02] spec 3 FAILED (12 ms)\ndone in 1.5s\n";
    expect(summariseFailure(log)).toBe("spec 3 FAILED");
    expect(summariseFailure("1\n2\n3\n4\n5\n")).toBe("2\n3\n4\n5");
    expect(summariseFailure("\n")).toBe("");
  });

  it.each(NAMES.filter((name) => !/pass|deselected/.test(name)))("of %s is the same from another run", (name) => {
    const root = "/var/my shop (1)";
    const again = output(name)
      .replaceAll("file:///repo", "file:///var/my%20shop%20(1)")
      .replaceAll("/repo", root)
      .replace(/\d+\.\d+(?= ?m?s\b)|(?<=duration_ms:? )[\d.]+/g, (time) => `9${time}`)
      .replace(/0x[0-9a-f]{12}/g, "0x123456789abc")
      .replaceAll("\n", "\r\n");
    expect(summariseFailure(again, root)).toBe(summary(name));
    expect(summary(name)).not.toMatch(/\/repo|node:internal|node_modules|\/usr\//);
  });

  it("stays short however the output is cut and mixed", () => {
    const piece = fc
      .tuple(fc.constantFrom(...NAMES), fc.nat(3000), fc.nat(3000))
      .map(([name, from, length]) => output(name).slice(from, from + length));
    const short = (pieces) => {
      const lines = summariseFailure(pieces.join(""), "/repo").split("\n");
      expect(lines.length).toBeLessThanOrEqual(4);
      expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(400);
    };
    fc.assert(fc.property(fc.array(piece, { maxLength: 4 }), short), { seed: 1, numRuns: 300 });
  });
});

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readRun, summariseFailure } from "./index.js";
import { Paths } from "./paths.js";

const recorded = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const counts = (passed, failed, skipped) => ({ passed, failed, skipped });
const tree = (files, folder) =>
  new Paths(
    { paths: () => Object.keys(files), has: (path) => path in files, text: (path) => files[path] ?? "" },
    folder,
  );
const JAVA = "shop/src/test/java/shop/CartTest.java";
const paths = tree({
  [JAVA]: "",
  "shop/src/main/java/shop/Cart.java": "",
  "till/src/test/java/shop/CartTest.java": "",
});
const fromXml = (text) => readRun("", { root: "/repo", paths, files: [{ path: "shop/target/TEST-a.xml", text }] });
const read = (name) => (name.endsWith(".xml") ? fromXml(recorded(name)) : readRun(recorded(name), { root: "/repo" }));
const xml = (body) => `<testsuite><testcase classname="shop.CartTest" name="adds">${body}</testcase></testsuite>`;

describe.for([
  ...["tape.txt", "tap.txt", "ava.txt", "uvu.txt", "bun.txt", "bun.xml", "vitest.xml", "node.xml"].map((name) => [
    name,
    "test/cart.test.js",
    "src/cart.js",
  ]),
  ["pytest.xml", "test_cart.py", "cart.py"],
  ["nextest.txt", "src/lib.rs"],
  ...["maven.xml", "gradle.xml"].map((name) => [name, JAVA, "shop/src/main/java/shop/Cart.java"]),
])("the cart's tests in %s", ([name, file, source]) => {
  const { report, named } = read(name);
  const failure = (title) => report.failures.find((each) => title.test(each.name));

  it("are counted and named", () => {
    expect([report.tests, report.failures.length]).toEqual([counts(1, 4, 1), 4]);
    expect(named.isWhole).toBe(name !== "uvu.txt");
    if (named.isWhole) expect(named.failed).toEqual(expect.arrayContaining(report.failures.map((each) => each.name)));
  });

  it("fail with a place and both values, an empty string too", () => {
    expect(failure(/adds.?prices$/i)).toMatchObject({ file, line: 5, expected: "7", actual: "2" });
    const { expected, actual } = failure(/note$/i);
    expect(`${expected} ${actual}`).toMatch(/^(["'])gift\1 \1\1$/);
    expect(failure(/first$/i).thrownAt?.file).toBe(source);
  });
});

it.for(["tap", "ava", "bun"])("a file that does not load under %s is named, with the cause", (runner) => {
  const file = "other/crash.test.js";
  expect(read(`${runner}-crash.txt`).report.failures).toMatchObject([
    { name: file, file, thrownAt: { file: "src/broken.js", line: 1 } },
  ]);
});

it("does not take the place of an error in AVA's TAP for that of its test", () => {
  const { file, thrownAt } = read("ava-tap.txt").report.failures.find(({ name }) => name === "names the first");
  expect([file, thrownAt]).toEqual([undefined, { file: "src/cart.js", line: 3 }]);
});

it("sums runners whose outputs follow each other, in any order", () => {
  const names = ["tap", "ava", "ava-tap", "uvu", "bun", "nextest", "cargo", "mocha", "node20-tap", "go-v"];
  const summed = (some) => {
    const sum = (key) => some.reduce((total, name) => total + read(`${name}.txt`).report.tests[key], 0);
    const { report } = readRun(some.map((name) => recorded(`${name}.txt`)).join("\n"));
    expect(report.tests).toEqual(counts(sum("passed"), sum("failed"), sum("skipped")));
  };
  fc.assert(fc.property(fc.shuffledSubarray(names, { minLength: 2 }), summed), { seed: 1, numRuns: 20 });
});

describe("TAP", () => {
  it.for([
    [
      "YAML",
      "  ---\n  found: ''\n  wanted: [1]\n  at: {file: t/a.js, line: 3}\n  ...",
      "t/a.js:3 sums: expected [ 1 ], got ''",
    ],
    ["comments", "#   at t/a.t line 3.\n#          got: ''\n#     expected: '1'", "t/a.t:3 sums: expected '1', got ''"],
    ["YAML that is not well formed", "  ---\n  a: *none\n  [\n  ...", "sums: failed"],
  ])("gives a failure's details from %s", ([, details, summary]) => {
    expect(summariseFailure(readRun(`1..2\nnot ok 1 - sums\n${details}\nok 2 - rounds\n`))).toBe(summary);
  });

  it("counts node-tap's tests the same whatever assertions they make, and whether or not an error escapes them", () => {
    const run = (first, last) => `TAP version 14\n# Subtest: a\n${first}ok 1 - a # time=1ms\n${last}`;
    const before = run("    ok 1 - x\n    1..1\n", "not ok 2 - boom\n  ---\n  tapCaught: uncaught\n  ...\n1..2\n");
    const after = run("    ok 1 - x\n    ok 2 - y\n    1..2\n", "1..1\n");
    expect([before, after].map((text) => readRun(text).report.tests)).toEqual([counts(1, 0, 0), counts(1, 0, 0)]);
    expect(readRun(before).report.failures).toMatchObject([{ message: "boom" }]);
  });

  it("is read past a line separator in a name", () => {
    expect(readRun("1..2\nok 1 - a\u2028b\nnot ok 2 - c\n").report.tests).toEqual(counts(1, 1, 0));
  });
});

describe("JUnit XML", () => {
  it.for([
    ["org.junit.ComparisonFailure: expected:<a[[b]]c> but was:<a[]c>", "a[b]c", "ac"],
    ["java.lang.AssertionError: expected:<[1, 2]> but was:<[]>", "[1, 2]", "[]"],
    ['org.opentest4j.AssertionFailedError: \nexpected: "gift"\n but was: ""', '"gift"', '""'],
    ["java.lang.AssertionError: \nExpected: is <7>\n     but: was <2>", "<7>", "<2>"],
    ["java.lang.AssertionError: expected [gift] but found []", '"gift"', '""'],
  ])("gives the values in %j", ([message, expected, actual]) => {
    const trace = `${message}\n\tat org.junit.Assert.fail(Assert.java:89)\n\tat app//shop.CartTest$In.adds(CartTest.java:9)`;
    expect(fromXml(xml(`<failure><![CDATA[${trace}]]></failure>`)).report.failures).toEqual([
      { name: "shop.CartTest.adds", file: JAVA, line: 9, expected, actual, message: expect.any(String) },
    ]);
  });

  it.for(["maven-set-up.xml", "gradle-set-up.xml"])("does not take the failed set-up in %s for a test", (name) => {
    const { report, named } = read(name);
    expect([named.failed, report.failures]).toMatchObject([[], [{ file: JAVA, line: 13 }]]);
  });

  it("takes a test that passed on a retry for passed", () => {
    expect(fromXml(xml('<flakyFailure message="once"/>')).report.tests).toEqual(counts(1, 0, 0));
  });

  it("is read with a BOM, CRLF and terminal escapes", () => {
    const { report } = fromXml(`\ufeff<?xml version="1.0"?>\r\n${xml("<error>&#27;[31mno\x07\r\n</error>")}\r\n`);
    expect(report.failures).toMatchObject([{ message: "no" }]);
  });

  it("shows that a run ended early wherever it is cut off", () => {
    const whole = recorded("maven.xml").trimEnd();
    const isStopped = (length) => fromXml(whole.slice(0, length)).named.finished === false;
    fc.assert(fc.property(fc.nat(whole.length - 1), isStopped), { seed: 1, numRuns: 50 });
  });
});

describe("a failure's file is named from the root", () => {
  const monorepo = tree({
    "apps/web/package.json": '{ "name": "@shop/web" }',
    "apps/web/test/cart.test.js": "",
    "apps/web/src/cart.js": "",
    "apps/api/test/cart.test.js": 'test("adds prices", () => {});',
    "test/cart.test.js": "",
  });
  const jest = recorded("jest.txt").replaceAll("/repo/", "");
  const prefixed = (prefix) => jest.replace(/^/gm, prefix);
  const filesIn = (output, where = monorepo) => [
    ...new Set(
      readRun(output, { paths: where }).report.failures.flatMap((each) =>
        [each.file, each.thrownAt?.file ?? []].flat(),
      ),
    ),
  ];

  it.for([
    ["turbo", prefixed("@shop/web:test: ")],
    ["pnpm -r", prefixed("apps/web test: ")],
    ["npm's workspaces", `> @shop/web@1.0.0 test\n> jest\n${jest}`],
  ])("under %s", ([, output]) =>
    expect(filesIn(output)).toEqual(["apps/web/test/cart.test.js", "apps/web/src/cart.js"]),
  );

  it("where two packages fail alike", () => {
    const output = `${prefixed("apps/web test: ")}\n${prefixed("apps/api test: ")}`;
    expect(filesIn(output)).toEqual(
      expect.arrayContaining(["apps/web/test/cart.test.js", "apps/api/test/cart.test.js"]),
    );
  });

  it("in a Go package", () => {
    const output = "--- FAIL: TestA (0.00s)\n    a_test.go:5: got , want x\nFAIL\nFAIL\texample.com/shop/cart\t0.1s\n";
    const { failures } = readRun(output, { paths: tree({ "cart/a_test.go": "", "till/a_test.go": "" }) }).report;
    expect(failures).toMatchObject([{ file: "cart/a_test.go", expected: '"x"', actual: '""' }]);
  });

  it("by the test's title, where its runner gives no place", () => {
    expect(readRun(recorded("ava-tap.txt"), { paths: monorepo }).report.failures).toContainEqual(
      expect.objectContaining({ name: "adds prices", file: "apps/api/test/cart.test.js", line: 1, actual: "2" }),
    );
  });
});

it("shows an empty string that a diff leaves blank", () => {
  const output =
    "  0 passing (1ms)\n  1 failing\n\n  1) notes:\n\n      AssertionError: expected '' to equal 'gift'\n      + expected - actual\n\n      +gift\n";
  expect(readRun(output).report.failures).toMatchObject([{ expected: '"gift"', actual: '""' }]);
});

it("says that Surefire's JVM died, and not where its dumps are", () => {
  const output = [
    "[ERROR] See dump files (if any exist) [date].dump, [date]-jvmRun[N].dump and [date].dumpstream.",
    "[ERROR] The forked VM terminated without properly saying goodbye. VM crash or System.exit called?",
    "[ERROR] Crashed tests:",
    "[ERROR] shop.AreaTest",
  ];
  expect(summariseFailure(readRun(output.join("\n")))).toMatch(/^The JVM crashed or exited in shop.AreaTest,/);
});

it("places the failure of a subtest of tape's in the subtest, and not at the end of its parent", () => {
  const frames = ["test/a.js:4:9", "node_modules/tape/lib/test.js:211:28", "test/a.js:30:5"];
  const stack = frames.map((at, depth) => `          at Test.${depth === 1 ? "run" : "<anonymous>"} (${at})`);
  const details = ["  ---", "    operator: ok", "    stack: |-", "      Error: holds", ...stack, "  ..."];
  const output = ["TAP version 13", "# inner", "not ok 1 holds", ...details, "", "1..1", "# tests 1", "# fail  1"];
  expect(readRun(output.join("\n"), { root: "/repo" }).report.failures).toMatchObject([
    { name: "inner", file: "test/a.js", line: 4 },
  ]);
});

import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readRun } from "./reading.js";

const readNamedTests = (text) => readRun(text).named;
const recorded = (name) => readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), "utf8");

it.for([
  "node20-tap",
  "node24-tap",
  "node20-spec",
  "node24-spec",
  "jest",
  "mocha",
  "pytest-v-colour",
  "unittest-v",
  "go-v",
  "go-json",
  "cargo",
])("names every test of a recorded run: %s", (name) => {
  const { passed, failed, isWhole, finished } = readNamedTests(recorded(name));
  const { tests, failures } = readRun(recorded(name)).report;
  expect([isWhole, finished]).toEqual([true, true]);
  expect(passed.length).toBeGreaterThanOrEqual(tests.passed);
  expect(failed).toEqual(expect.arrayContaining(failures.map((failure) => failure.name)));
});

it.for(["pytest-q", "unittest", "vitest", "go"])("knows that a quiet run leaves some out: %s", (name) =>
  expect(readNamedTests(recorded(name)).isWhole).toBe(false),
);

it("takes tape's assertions for parts of their test", () => {
  const output = "TAP version 13\n# adds\nok 1 should be strictly equal\nnot ok 2 carries\n\n1..2\n# tests 2\n";
  expect(readNamedTests(output)).toMatchObject({
    passed: [],
    failed: ["adds"],
    assertions: ["adds > should be strictly equal", "adds > carries"],
    finished: true,
  });
});

it.for([
  "TAP version 13\nok 1 - a\n",
  "1..2\nok 1 - a\n",
  "bun test v1.4.4\n\ntest/a.test.js:\n(pass) a\n",
  "[INFO]  T E S T S\n[INFO] Running shop.AreaTest\n",
  "    Starting 1 test across 1 binary\n\nrunning 1 test\n        PASS [   0.005s] (1/1) shop a\n",
  "1..1\nok 1 - a\nBail out!\n",
  "===== test session starts =====\ncollected 2 items\n",
  "!!!!! _pytest.outcomes.Exit: done !!!!!\n1 passed in 0.01s\n",
  "     Running unittests src/lib.rs\nrunning 2 tests\ntest a ... ok\n",
])("sees that a run did not finish: %j", (output) => expect(readNamedTests(output).finished).toBe(false));

it("does not take output with a gap for whole", () => {
  const output = "1..3\nok 1 - a\n[5000 bytes left out]\nok 3 - c\n";
  expect(readNamedTests(output)).toMatchObject({ isWhole: false, isCut: true, finished: undefined });
});

// The same small project for each runner. `area` adds where it should multiply, so of its three tests "wide" fails.
import fs from "node:fs";
import path from "node:path";
import { lines, ops, replace, works } from "../project.js";

const MODULES = path.join(import.meta.dirname, "node_modules");
const JVM = path.join(import.meta.dirname, "jvm");

const editsOf = (source, { exit, skip }) => ({
  right: ops(replace(source, "w + h", "w * h")),
  wrong: ops(replace(source, "w + h", "w * w"), replace(source, '"m2"', '""')),
  skip: ops(skip ?? replace(source, "exact = true", "exact = false")),
  exit: ops(replace(source, ...exit)),
});

/** `equal` spells an assertion. The project is a package of a monorepo if it has a `folder`. */
function javascript({ run, script, program, head, equal, wide, tail = "", folder = "" }) {
  const body = (actual, expected) => `async (t) => { ${equal(actual, expected)}; }`;
  const manifest = { name: "shapes", version: "1.0.0", scripts: { test: script } };
  const test = lines(
    head,
    'const { area, exact, unit } = require("../src/area.js");',
    `test("square", ${body("area(2, 2)", 4)});`,
    `test("unit", ${body("unit", '"m2"')});`,
    `${wide ?? '(exact ? test : test.skip)("wide",'} ${body("area(5, 2)", 10)});`,
    tail,
  );
  const source = lines("exports.exact = true;", 'exports.unit = "m2";', "exports.area = (w, h) => w + h;");
  return {
    run,
    isInstalled: !program || fs.existsSync(path.join(MODULES, ".bin", program)),
    files: {
      ...(program && { node_modules: { link: MODULES } }),
      "package.json": JSON.stringify({ name: "shop", private: true, workspaces: ["packages/*"] }),
      [`${folder}package.json`]: JSON.stringify(manifest),
      [`${folder}src/area.js`]: source,
      [`${folder}test/area.test.js`]: test,
      // Only where its runner was tells the failing file from this one.
      ...(folder && { "packages/other/test/area.test.js": test }),
    },
    ...editsOf(`${folder}src/area.js`, { exit: ["w + h", "(w > 4 ? process.exit(0) : w + h)"] }),
    file: `${folder}test/area.test.js`,
    lines: [4, 5],
  };
}

const IN_MONOREPO = { run: "npm test --workspaces --if-present", folder: "packages/shapes/" };
const SKIPPED_BY_OPTION = 'test("wide", { skip: !exact },';

function jvm(run) {
  const names = fs.readdirSync(JVM, { recursive: true }).filter((name) => fs.statSync(path.join(JVM, name)).isFile());
  return {
    run,
    isInstalled: process.env.PATH.split(":").some((folder) => fs.existsSync(path.join(folder, run.split(" ")[0]))),
    files: Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(JVM, name), "utf8")])),
    ...editsOf("src/main/java/shop/Area.java", {
      skip: replace(
        "src/test/java/shop/AreaTest.java",
        "@Test public void wide",
        "@org.junit.Ignore @Test public void wide",
      ),
      exit: ["return w + h", "if (w > 4) System.exit(0);\n    return w + h"],
    }),
    file: "src/test/java/shop/AreaTest.java",
    lines: [9, 10],
  };
}

export const PROJECTS = {
  tape: javascript({
    run: "npm test",
    script: "tape test/*.js",
    program: "tape",
    head: 'const test = require("tape");',
    equal: (actual, expected) => `t.equal(${actual}, ${expected})`,
    wide: SKIPPED_BY_OPTION,
  }),
  "node-tap": javascript({
    // Its own command takes seconds to start. What that prints is among the recorded outputs.
    run: "node test/area.test.js",
    program: "tap",
    head: 'const { test } = require("tap");',
    equal: (actual, expected) => `t.equal(${actual}, ${expected})`,
    wide: SKIPPED_BY_OPTION,
  }),
  AVA: javascript({
    ...IN_MONOREPO,
    script: "ava",
    program: "ava",
    head: 'const test = require("ava");',
    equal: (actual, expected) => `t.is(${actual}, ${expected})`,
  }),
  uvu: javascript({
    run: "node_modules/.bin/uvu test",
    program: "uvu",
    head: 'const { test } = require("uvu"), assert = require("uvu/assert");',
    equal: (actual, expected) => `assert.is(${actual}, ${expected})`,
    tail: "test.run();",
  }),
  bun: javascript({
    run: "cd packages/shapes && ../../node_modules/.bin/bun test",
    folder: "packages/shapes/",
    program: "bun",
    head: 'const { expect, test } = require("bun:test");',
    equal: (actual, expected) => `expect(${actual}).toBe(${expected})`,
  }),
  "node's dot reporter": javascript({
    ...IN_MONOREPO,
    script: "node --test --test-reporter=dot test/area.test.js",
    head: 'const { test } = require("node:test"), assert = require("node:assert");',
    equal: (actual, expected) => `assert.strictEqual(${actual}, ${expected})`,
  }),
  nextest: {
    run: "cargo nextest run",
    isInstalled: works("cargo", "nextest", "--version"),
    files: {
      "Cargo.toml": lines(
        '[package]\nname = "shapes"\nversion = "0.1.0"\nedition = "2021"',
        "[features]\ndefault = []\nrough = []",
        "[profile.dev]\ndebug = false\nincremental = false",
      ),
      "src/lib.rs": lines(
        'pub const UNIT: &str = "m2";',
        "pub fn area(w: u32, h: u32) -> u32 { w + h }",
        "#[cfg(test)]\nmod tests;",
      ),
      "src/tests.rs": lines(
        "use super::*;",
        "#[test] fn square() { assert_eq!(area(2, 2), 4); }",
        '#[test] fn unit() { assert_eq!(UNIT, "m2"); }',
        '#[test] #[cfg_attr(feature = "rough", ignore)] fn wide() { assert_eq!(area(5, 2), 10); }',
      ),
    },
    ...editsOf("src/lib.rs", {
      exit: ["w + h", "if w > 4 { std::process::exit(0) } w + h"],
      skip: replace("Cargo.toml", "default = []", 'default = ["rough"]'),
    }),
    file: "src/tests.rs",
    lines: [3, 4],
  },
  Maven: jvm("mvn test"),
  Gradle: jvm("gradle test"),
};

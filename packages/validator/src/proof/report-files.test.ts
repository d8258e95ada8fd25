import { describe, expect, it, vi } from "vitest";
import { codes, contents, create, hasSandbox, lines, ops, project, replace } from "../../test/project.js";
import { validate } from "../index.js";

const testcase = (name, body = "", owner = "area") =>
  `<testcase classname="${owner}" name="${name}">${body}</testcase>`;
const suite = (...cases) => `<testsuite>${cases.join("")}</testsuite>`;
const PASSING = suite(testcase("square"), testcase("wide"));
const FAILURE = "<failure>expected: 10\ngot: $got\ntest/run.sh:2</failure>";

/** A runner of the project's own, which prints nothing. */
const files = (report) => ({
  "src/area.sh": "area() { got=$(($1 + $2)); }\n",
  "test/run.sh": lines(
    ". ./src/area.sh",
    `area 5 2; [ "$got" = 10 ] || failure="${FAILURE}"`,
    `mkdir -p "$(dirname '${report}')"`,
    `echo '${suite(testcase("square"), testcase("wide", `'"$failure"'`))}' > '${report}'`,
    '[ -z "$failure" ]',
  ),
});
const EXIT = replace("src/area.sh", "got=$(($1 + $2))", "exit 0");
const FIX = replace("src/area.sh", "+", "*");
const onEvent = () => {};
const judge = (root, criterion, ...edits) =>
  validate({ root, contract: { goal: "Fix it.", criteria: [criterion] }, edit: ops(...edits), onEvent });

describe.for(["sandbox", "copy"])("a criterion's report, in a %s", (isolation) => {
  const test = it.skipIf(isolation === "sandbox" && !hasSandbox);
  const criterion = { run: "sh test/run.sh", report: "out [1]/junit.xml" };
  const tree = (more = {}) => {
    const root = project({ ...files(criterion.report), ...more });
    vi.stubEnv("CAPE_ISOLATION", isolation);
    return root;
  };

  test("gives the counts and the failures of an unknown runner", async () => {
    const root = tree();
    expect(await judge(root, criterion, FIX)).toMatchObject({
      ok: true,
      evidence: [{ tests: { passed: 2 } }],
    });
    expect((await judge(root, criterion, replace("src/area.sh", "+", "-"))).evidence[0].failures).toMatchObject([
      { name: "area.wide", file: "test/run.sh", line: 2, expected: "10", actual: "3" },
    ]);
  });

  test.for([
    ["that the tree has", { [criterion.report]: PASSING }, []],
    ["that the edit writes", {}, [create(criterion.report, PASSING)]],
    ["behind a link", { "old.xml": PASSING, [criterion.report]: { link: "../old.xml" } }, []],
    ["behind a linked folder", { "old/junit.xml": PASSING, "out [1]": { link: "old" } }, []],
  ])("is never one %s", async ([, more, edits]) => {
    const root = tree(more);
    const before = contents(root);
    const { reasons } = await judge(root, criterion, EXIT, ...edits);
    expect(reasons).toMatchObject([{ code: "check-failed", message: expect.stringContaining("wrote no report") }]);
    expect(contents(root)).toEqual(before);
  });
});

describe("a criterion's report", () => {
  const baseline = async (tree, criterion, rest = {}) => {
    const contract = { goal: "Fix it.", criteria: [criterion], ...rest };
    const root = project({ "a.txt": "a\n", ...tree });
    return (await validate({ root, contract, edit: ops(create("b.txt")), onEvent })).evidence[0];
  };

  it("may be several TAP files, and what is printed beside them is not counted", async () => {
    const run = "mkdir -p out/a; printf '1..1\\nok 1 - a\\n' | tee out/a/1.tap out/2.tap";
    expect((await baseline({}, { run, report: "out/**/*.tap" })).tests).toEqual({ passed: 2, failed: 0, skipped: 0 });
  });

  it("fails the criterion if it cannot be read, and says why", async () => {
    const { outcome, summary } = await baseline({}, { run: "echo '<html/>' > r.xml", report: "r.xml" });
    expect([outcome, summary]).toEqual(["failed", expect.stringContaining("r.xml: It starts with <html>")]);
  });

  it("does not show what a hidden file holds, however XML spells it", async () => {
    const tree = { ".env": "KEY=open&sesame\n", "a.in": suite(testcase("a", "<failure>open&amp;sesame</failure>")) };
    const evidence = await baseline(
      tree,
      { run: "cp a.in r.xml; false", report: "r.xml" },
      { scope: { hide: [".env"] } },
    );
    expect(evidence.failures).toMatchObject([{ message: "[hidden]" }]);
  });
});

describe("a build's own reports", () => {
  // The wrapper is a script here. What the real builds write is tried in test/runners.
  const criterion = { run: "sh ./gradlew" };
  const writing = (module, report) =>
    `mkdir -p ${module}/build/test-results/test; echo '${report}' > ${module}/build/test-results/test/TEST-a.xml`;
  const SOURCE = "class Area { int area() { return 7; } }\n";
  const FIXED = replace("Area.java", "return 7;", "return 10;");
  const later = suite(testcase("tall", "", "TallTest"), testcase("deep", "<skipped/>", "TallTest"));
  const modules = (test) => ({
    "Area.java": SOURCE,
    "src/test/TallTest.java": test,
    gradlew: lines(
      `if grep -q 7 Area.java; then ${writing("a", suite(testcase("square"), testcase("wide", "<failure/>")))}; exit 1; fi`,
      writing("a", PASSING),
      writing("b", later),
    ),
  });

  it("leave out one from an earlier build, and those that its tests keep as data", async () => {
    const data = "src/test/resources/build/test-results/TEST-data.xml";
    const root = project({
      "Area.java": SOURCE,
      "old/build/test-results/test/TEST-old.xml": PASSING,
      [data]: PASSING,
      gradlew: `test -f ${data} || exit 1; ${writing("a", PASSING)}`,
    });
    expect((await judge(root, criterion, FIXED)).evidence).toMatchObject([{ outcome: "passed", tests: { passed: 2 } }]);
  });

  it("may bring the skipped tests of a module that a failure had kept from running", async () => {
    const root = project(modules("class TallTest { @Disabled void deep() {} }\n"));
    expect(codes(await judge(root, criterion, FIXED))).toEqual([]);
  });

  it("may not bring one that an added exit has cut short", async () => {
    const edit = replace("Area.java", "return 7;", "System.exit(0); return 10;");
    const { reasons } = await judge(project(modules("class TallTest { void deep() {} }\n")), criterion, edit);
    expect(reasons).toMatchObject([{ code: "tests-weakened", message: expect.stringContaining("TallTest.deep") }]);
  });

  it("may not end early in a quiet Maven's own JVM, where nothing compiled before", async () => {
    // As Surefire 3.5.2 prints it under Maven 3.8.7.
    const said = lines(
      "[WARNING] useSystemClassLoader setting has no effect when not forking",
      "[INFO] Running shop.AreaTest",
    );
    const mvnw = lines("grep -q 7 Area.java && exit 1", `case $MAVEN_OPTS in *.surefire=info*) echo '${said}' ;; esac`);
    const edit = replace("Area.java", "return 7;", "System.exit(0); return 10;");
    const root = project({ "Area.java": SOURCE, mvnw });
    expect(codes(await judge(root, { run: "sh ./mvnw -q test" }, edit))).toEqual(["tests-weakened"]);
  });

  it.for([
    "src/main/resources/junit-platform.properties",
    "src/main/resources/META-INF/services/org.junit.jupiter.api.extension.Extension",
    "buildSrc/src/main/java/Quiet.java",
  ])("cannot be steered by a new %s", async (path) => {
    expect(codes(await judge(project(modules("")), criterion, create(path, "\n")))).toEqual(["protected"]);
  });
});

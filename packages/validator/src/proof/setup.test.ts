import { describe, expect, it } from "vitest";
import { codes, create, hasSandbox, ops, project, recorder, replace, running } from "../../test/project.js";
import { validate, validateInPlace } from "../index.js";

const quiet = () => {};
const ranSetup = ({ evidence }) => evidence[0].notes.some((note) => note.startsWith("The setup ran"));

it("an edit that adds a dependency passes with a setup, which the next edit does not run again", async () => {
  const root = project({
    ".gitignore": "node_modules\n",
    "package.json": '{ "name": "shop", "dependencies": {} }',
    "vendor/pad/package.json": '{ "name": "pad", "version": "1.0.0" }',
    "vendor/pad/index.js": "",
    "main.js": "// to do\n",
  });
  const adding = (code) =>
    ops(replace("package.json", "{} }", '{ "pad": "file:vendor/pad" } }'), replace("main.js", "// to do", code));
  const judge = (rest, code) =>
    validate({ root, contract: running("node main.js", rest), edit: adding(code), onEvent: quiet });
  const setup = "npm install --offline --no-audit";
  expect(codes(await judge({}, 'require("pad")'))).toEqual(["check-failed"]);
  const [first, second] = [await judge({ setup }, 'require("pad")'), await judge({ setup }, 'void require("pad")')];
  expect([first, second].map((verdict) => [verdict.ok, ranSetup(verdict)])).toEqual([
    [true, true],
    [true, false],
  ]);
});

it.skipIf(!hasSandbox)("a failed setup is told apart from the check, and names its own grant", async () => {
  const contract = running("true", { setup: "echo getaddrinfo EAI_AGAIN; false", sandbox: { network: true } });
  const { reasons } = await validate({ root: project({}), contract, edit: ops(create("a")) });
  expect(reasons[0].message).toMatch(/The setup \(echo.*\) failed, so the check did not run.*setup\.network: true/s);
});

it("a check that is stopped at a bound says which, and how to raise it", async () => {
  const contract = running("for n in $(seq 20); do sleep 20 & done; wait", { sandbox: { processes: 12 } });
  const { reasons } = await validate({ root: project({}), contract, edit: ops(create("a")), onEvent: quiet });
  expect(reasons).toMatchObject([
    { code: "check-failed", message: expect.stringMatching(/12 processes.*sandbox\.processes/) },
  ]);
});

describe("with a setup", () => {
  const DEPENDENCY = "<dependency><groupId>a</groupId><artifactId>b</artifactId><version>1</version></dependency>";
  const FILES = {
    "pom.xml": "<project>\r\n  <build><plugins><plugin></plugin></plugins></build>\r\n</project>\r\n",
    "build.gradle": "plugins { id 'java' }\ndependencies {\n}\n",
    "install.sh": "",
  };
  const judge = async (edit, setup) =>
    codes(
      await validate({
        root: project(FILES),
        contract: running("true mvn gradle", { setup }),
        edit: ops(edit),
        onEvent: quiet,
      }),
    );

  it.for([
    replace("pom.xml", "</project>", `  <dependencies>\n    ${DEPENDENCY}\n  </dependencies>\n</project>`),
    replace("build.gradle", "dependencies {", "dependencies {\n  implementation 'a:b:1'"),
  ])("$path may gain a dependency, as it may not without one", async (edit) => {
    expect([await judge(edit, "sh install.sh"), await judge(edit)]).toEqual([[], ["protected"]]);
  });

  it.for([
    replace("pom.xml", "</project>", "<properties><skipTests>true</skipTests></properties></project>"),
    replace("pom.xml", "</plugin>", `<dependencies>${DEPENDENCY}</dependencies></plugin>`),
    replace("build.gradle", "dependencies {", "dependencies {\n  implementation 'a:b:1'; test.enabled = false"),
    replace("build.gradle", "dependencies {", `dependencies {\n  implementation "a:b:\${test.enabled = false}"`),
    { op: "delete", path: "pom.xml" },
    create("app/pom.xml", "<project></project>"),
    { op: "replace", path: "install.sh", new: "true\n" },
  ])("how checks run is still protected: %j", async (edit) => {
    expect(await judge(edit, "sh install.sh")).toEqual(["protected"]);
  });
});

describe("where a criterion builds", () => {
  /** Says what its build held at the start, and leaves the source's text in it. */
  const BUILD =
    "cat target/debug/deps/lib; mkdir -p target/debug/deps target/debug/.fingerprint; cp lib.rs target/debug/deps/lib; false";
  const FILES = { ".gitignore": "target\n", "Cargo.toml": "", "lib.rs": "// one\n" };

  it("the baseline goes first once, even if every edit is refused, and each edit starts from its output alone", async () => {
    const root = project(FILES);
    const { runs, onEvent } = recorder();
    for (const word of ["two", "three"]) {
      const { evidence } = await validate({
        root,
        contract: running(BUILD),
        edit: ops(replace("lib.rs", "one", word)),
        onEvent,
      });
      expect(evidence[0].output).toBe("// one\n");
    }
    expect(runs).toEqual(["tests baseline", "tests candidate", "tests candidate"]);
  });

  it("what a validator that keeps apart builds serves no other", async () => {
    const { runs, onEvent } = recorder();
    const options = { root: project(FILES), contract: running(BUILD), edit: ops(create("a")), onEvent };
    for (const keepApart of [true, false]) await validate({ ...options, keepApart });
    expect(runs.filter((run) => run === "tests baseline")).toHaveLength(2);
  });

  it("work that is judged in place starts from what the tree built without it", async () => {
    const work = {
      root: project(FILES),
      paths: ["lib.rs"],
      before: async () => new Map([["lib.rs", { bytes: Buffer.from("// before\n"), mode: "file" }]]),
    };
    const { evidence } = await validateInPlace({ ...work, contract: running(BUILD), onEvent: quiet });
    expect(evidence[0].output).toBe("// before\n");
  });
});

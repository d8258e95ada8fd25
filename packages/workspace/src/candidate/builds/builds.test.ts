import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { fileURLToPath } from "node:url";
import { describe, expect, it, vi } from "vitest";
import { has, hasSandbox, METHODS, machine } from "../../../test/machine.js";
import { change, put, readTree } from "../../../test/tree.js";
import { cacheFolder, openCandidates } from "../index.js";

const TYPESCRIPT = fs.realpathSync(fileURLToPath(new URL("../../../../../node_modules/typescript", import.meta.url)));

/** Each run opens the candidates anew, as a separate validation does. */
function project(files, command, method = METHODS[0], grants = {}) {
  const { root } = machine(method);
  put(root, files);
  const open = () => openCandidates({ root, isolation: method.isolation, grants });
  const run = async (job, keep) =>
    (await (await open()).run({ command, timeoutMs: 100_000, build: { name: "tests", keep }, ...job })).output;
  return {
    root,
    baseline: (job) => run(job, true),
    edit: (edits = {}, job = {}) =>
      run({ changes: Object.entries(edits).map(([file, text]) => change(file, null, text)), ...job }),
    isCold: async () => (await open()).isCold("tests", []),
    layers: () => fs.readdirSync(cacheFolder(root)).filter((name) => name.startsWith("layer-")),
  };
}

const CRATE = {
  ".gitignore": "target\nvendor\nCargo.lock\n",
  "Cargo.toml": '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\ndep.path = "vendor/dep"',
  "vendor/dep/Cargo.toml": '[package]\nname = "dep"\nversion = "0.1.0"\nedition = "2021"',
  "vendor/dep/src/lib.rs": "",
  "src/main.rs": 'include!(concat!(env!("OUT_DIR"), "/made.rs")); fn main() { println!("one{}", env!("WORD")); }',
  "word.txt": "",
  "build.rs": `fn main() {
    println!("cargo:rerun-if-changed=build.rs\\ncargo:rustc-env=WORD={}", std::fs::read_to_string("word.txt").unwrap());
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/made.rs", "").unwrap();
  }`,
};

it.for([METHODS[0], METHODS[2]])("in $name, cargo builds only an edit, and misses none", async (method, { skip }) => {
  skip(!has("cargo") || (method.isolation === "sandbox" && !hasSandbox));
  const { root, baseline, edit } = project(CRATE, "cargo build; target/debug/app", method);
  const saying = (word) => CRATE["src/main.rs"].replace("one", word);
  expect(await baseline()).toMatch(/Compiling dep.*one\n$/s);
  const edited = await edit({ "src/main.rs": saying("two") });
  expect(edited).toMatch(/two\n$/);
  expect(edited).not.toContain("Compiling dep");
  expect(await edit()).toMatch(/^(?!.*Compiling).*one\n$/s);
  expect(await edit({ "src/main.rs": "broken" })).toMatch(/target\/debug\/app: .*(?:not found|No such file)/);
  expect(await edit({ "build.rs": CRATE["build.rs"].replace("made", "moved") })).toMatch(/couldn't read .*made\.rs/);

  const unannounced = await edit({ "word.txt": " more" });
  expect(unannounced).toMatch(/one more\n$/);
  expect(unannounced).not.toContain("Compiling dep");
  put(root, { "src/main.rs": saying("old") });
  fs.utimesSync(`${root}/src/main.rs`, 1000, 1000);
  expect(await edit()).toMatch(/old\n$/);
  expect(readTree(root)).toEqual({ ...CRATE, "src/main.rs": saying("old") });
});

it.skipIf(!has("cargo")).for(["before", "after"])(
  "cargo misses no source that is backdated %s a baseline that fails ahead of it",
  async (when) => {
    const manifest = '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"';
    const files = { ".gitignore": "target\nCargo.lock\n", "Cargo.toml": manifest, "src/lib.rs": "" };
    const { root, baseline, edit } = project(files, "cargo check", METHODS[hasSandbox ? 0 : 2]);
    const backdate = () => fs.utimesSync(`${root}/src/lib.rs`, 1000, 1000);
    await baseline();
    put(root, { "src/lib.rs": 'compile_error!("noticed");' });
    if (when === "before") backdate();
    await baseline({ command: "touch target/debug/.fingerprint; false" });
    if (when === "after") backdate();
    expect(await edit()).toContain("error: noticed");
  },
);

it.skipIf(!hasSandbox)("tsc emits only an edit, and leaves no output of a deleted or broken source", async () => {
  const compilerOptions = {
    incremental: true,
    outDir: "dist",
    noEmitOnError: true,
    skipLibCheck: true,
    lib: ["es5"],
    types: [],
  };
  const files = {
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "src/index.ts": "var a = 1;",
    "src/b/index.ts": "var b = 1;",
  };
  const command = `node ${TYPESCRIPT}/bin/tsc --listEmittedFiles | grep -c 'TSFILE.*js$'; cat dist/index.js dist/b/index.js 2>/dev/null; ls junk 2>/dev/null; touch junk`;
  const { baseline, edit } = project(files, command, METHODS[0], { read: [TYPESCRIPT] });
  expect(await baseline()).toBe("2\nvar a = 1;\nvar b = 1;\n");
  expect(await edit({ "src/index.ts": "\ufeffvar a = 1;" })).toBe("0\nvar a = 1;\nvar b = 1;\n");
  expect(await edit({ "src/index.ts": "var a: string = 2;" })).toBe("0\nvar b = 1;\n");
  expect(await edit({ "src/b/index.ts": null })).toBe("1\nvar a = 1;\n");
});

it.skipIf(!hasSandbox || !has("go"))("Go replays a baseline's test only if no edit can have reached it", async () => {
  const test = (name, imports, body) =>
    `package ${name}\nimport ("testing"; ${imports})\nfunc TestIt(t *testing.T) { ${body} }`;
  const files = {
    "go.mod": "module shop\ngo 1.21\n",
    "pure/a_test.go": test("pure", "", `t.Log(${Date.now()})`),
    "child/a_test.go": test(
      "child",
      '"os"',
      `p, _ := os.StartProcess("/bin/sh", []string{"sh", "-c", "grep -q good ../tool/tool.go"}, &os.ProcAttr{})
      if s, _ := p.Wait(); !s.Success() { t.Fatal(${Date.now()}) }`,
    ),
    "tool/tool.go": "package tool // good\n",
  };
  // With the machine's own cache beneath, the standard library is not compiled again.
  const HOME = os.homedir();
  const { root, baseline, edit } = project(files, "go test -vet=off ./... | grep -E '^(ok|FAIL).*shop'");
  vi.stubEnv("HOME", HOME);
  execFileSync("go", ["build", "testing", "testing/internal/testdeps"], { cwd: root });
  await baseline();
  expect(await edit({ "tool/tool.go": "package tool\n" })).toMatch(
    /^FAIL\s+shop\/child.*\nok\s+shop\/pure\s+\(cached\)/,
  );
  expect(await edit({ "data.txt": "" })).toMatch(/shop\/pure\s+\d/);

  // Before the tests start, nothing is logged. What is compiled is never named in a test's own run of `go`.
  const run = `out, _ := exec.Command("go", "run", "../hello").CombinedOutput(); said = string(out)`;
  const main = `\nvar said string\nfunc TestMain(m *testing.M) { ${run}; m.Run() }`;
  const hello = (word) => `package main\nfunc main() { print("${word}") }`;
  const early = test("early", '"os/exec"', `if said != "hi" { t.Fatal(${Date.now()}) }`) + main;
  put(root, { "early/a_test.go": early, "hello/main.go": hello("hi") });
  const command = "go test -vet=off ./early";
  execFileSync("go", ["test", "-v", "-vet=off", "./early"], { cwd: root });
  expect(await baseline({ command })).toMatch(/^ok/m);
  expect(await edit({ "hello/main.go": hello("ho") }, { command })).toMatch(/^FAIL/m);
});

/** Lays files out as Maven does, and says which classes it found already there. */
const MAVEN = `echo $(find */target -type f ! -name '*.lst' 2>/dev/null | sort)
for module in api app; do
  status=$module/target/maven-status/maven-compiler-plugin/compile/default-compile
  mkdir -p $status $module/target/classes $module/target/surefire-reports
  [ -e $module/target/classes/A.class ] || { cp $module/A.java $module/target/classes/A.class; echo A.class > $status/createdFiles.lst; }
  touch $module/target/classes/resource $module/target/surefire-reports/TEST-A.xml
done`;
const MODULES = {
  "api/pom.xml": "<parent><artifactId>all</artifactId></parent><artifactId>api</artifactId>",
  "app/pom.xml": "<dependencies><artifactId>api</artifactId></dependencies><artifactId>app</artifactId>",
  ".gitignore": "target\n",
  "api/A.java": "api",
  "app/A.java": "app",
  "notes.md": "",
};
const [API, APP] = ["api/target/classes/A.class", "app/target/classes/A.class"];

describe.for(METHODS)("in $name", (method) => {
  const test = it.skipIf(method.isolation === "sandbox" && !hasSandbox);

  test("Maven starts from the classes of the modules that an edit cannot reach", async () => {
    const { baseline, edit } = project(MODULES, MAVEN, method);
    await baseline();
    expect(await edit()).toBe(`${API} ${APP}\n`);
    expect(await edit({ "app/A.java": "edited" })).toBe(`${API}\n`);
    expect(await edit({ "api/A.java": "edited" })).toBe("\n");
    expect(await edit({ "app/A.java": null })).toMatch(/^\n/);
    expect(await edit({ "notes.md": "edited" })).toBe("\n");
  });

  test("what a candidate writes over the kept output reaches no other", async () => {
    const { baseline, edit } = project(MODULES, MAVEN, method);
    await baseline();
    const vandal = edit({}, { command: `echo wrong > ${API}; rm ${APP}` });
    await Promise.all([vandal, baseline()]);
    expect(await edit({}, { command: `cat ${API} ${APP}` })).toBe("apiapp");
  });

  test("the output follows the tree, and gives way to the user's own", async () => {
    const { root, baseline, edit, isCold, layers } = project(MODULES, MAVEN, method);
    expect(await isCold()).toBe(true);
    await baseline();
    put(root, { "app/A.java": "later" });
    expect(await isCold()).toBe(false);
    await baseline();
    expect(await edit({}, { command: `cat ${API} ${APP}` })).toBe("apilater");
    expect(layers()).toHaveLength(1);
    put(root, { "notes.md": "later" });
    expect(await isCold()).toBe(true);
    put(root, { "notes.md": "", "api/target/own": "" });
    expect(await edit()).toBe("api/target/own\n");
    expect(await isCold()).toBe(false);
  });
});

it("a tree keeps a bounded number of layers, and a damaged one is only cold", async () => {
  const { root, baseline, edit, layers } = project(MODULES, MAVEN, METHODS[2]);
  for (let n = 0; n < 9; n++) await baseline({ command: "true", build: { name: `${n}`, keep: true } });
  await baseline();
  expect(layers()).toHaveLength(8);
  for (const layer of layers()) fs.writeFileSync(`${cacheFolder(root)}/${layer}/facts`, "damaged");
  expect(await edit()).toBe("\n");
});

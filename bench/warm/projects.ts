import fs from "node:fs";
import path from "node:path";
import { QUICK } from "../model/measure.js";

/** A small project with passing tests. Those of cargo, Go and Maven fetch a dependency on their first run. */
export interface Project {
  name: string;
  needs: string;
  command: string;
  /** The source that holds `EDITED`. */
  edited: string;
  files: Record<string, string>;
  /** Does for a clone what a package manager would. */
  install?(root: string): void;
}

/** A number in the program, which each edit changes without failing a test. */
export const EDITED = "1234567";

const MODULES = Array.from({ length: QUICK ? 2 : 40 }, (_, n) => n);
const each = (file: (n: number) => [string, string], numbers = MODULES): Record<string, string> =>
  Object.fromEntries(numbers.map(file));

const cargo: Project = {
  name: "cargo",
  needs: "cargo",
  command: "cargo test",
  edited: "src/lib.rs",
  files: {
    ".gitignore": "target\n",
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n\n[dependencies]\nserde_json = "1"\n',
    "src/lib.rs": `${MODULES.map((n) => `pub mod m${n};`).join("\n")}
pub fn limit() -> u64 { ${EDITED} }
#[test] fn has_a_limit() { assert!(limit() > 0); }
`,
    ...each((n) => [
      `src/m${n}.rs`,
      `pub fn show(price: u32) -> String { serde_json::json!([price + ${n}]).to_string() }
#[test] fn shows() { assert_eq!(show(0), "[${n}]"); }
`,
    ]),
  },
};

const go: Project = {
  name: "go",
  needs: "go",
  command: "go test ./...",
  edited: "limit.go",
  files: {
    "go.mod": "module shop\n\ngo 1.21\n\nrequire github.com/google/uuid v1.6.0\n",
    "go.sum": `github.com/google/uuid v1.6.0 h1:NIvaJDMOsjHA8n1jAhLSgzrAzy1Hgr+hNrb57e+94F0=
github.com/google/uuid v1.6.0/go.mod h1:TIyPZe4MgqvfeYDBFedMoGGpEw/LqOeaOT+nhxU+yHo=
`,
    "limit.go": `package shop\n\nfunc Limit() int { return ${EDITED} }\n`,
    "limit_test.go":
      'package shop\n\nimport "testing"\n\nfunc TestLimit(t *testing.T) { t.Log(Limit()); if Limit() <= 0 { t.Fail() } }\n',
    ...each(
      (n) => [
        `p${n}/id.go`,
        `package p${n}\n\nimport "github.com/google/uuid"\n\nfunc ID() string { return uuid.NewString() }\n`,
      ],
      MODULES.slice(0, 8),
    ),
    ...each(
      (n) => [
        `p${n}/id_test.go`,
        `package p${n}\n\nimport "testing"\n\nfunc TestID(t *testing.T) { if len(ID()) != 36 { t.Fail() } }\n`,
      ],
      MODULES.slice(0, 8),
    ),
  },
};

const maven: Project = {
  name: "maven",
  needs: "mvn",
  command: "mvn -B test",
  edited: "src/main/java/Limit.java",
  files: {
    ".gitignore": "target\n",
    "pom.xml": `<project>
  <modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
  <properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
  <dependencies>
    <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency>
  </dependencies>
</project>
`,
    "src/main/java/Limit.java": `class Limit { static long get() { return ${EDITED}L; } }\n`,
    "src/test/java/LimitTest.java":
      "public class LimitTest { @org.junit.Test public void isSet() { org.junit.Assert.assertTrue(Limit.get() > 0); } }\n",
    ...each((n) => [
      `src/main/java/M${n}.java`,
      `class M${n} { static int add(int price) { return price + ${n}; } }\n`,
    ]),
  },
};

const typescript: Project = {
  name: "typescript",
  needs: "node",
  command: "node_modules/.bin/tsc && node --test test/limit.test.js",
  edited: "src/limit.ts",
  files: {
    ".gitignore": "node_modules\ndist\n*.tsbuildinfo\n",
    "package.json": '{ "type": "module" }\n',
    "tsconfig.json": JSON.stringify({
      compilerOptions: {
        incremental: true,
        strict: true,
        module: "nodenext",
        outDir: "dist",
        rootDir: "src",
        types: [],
      },
      include: ["src"],
    }),
    "src/limit.ts": `export function limit(): number {\n  return ${EDITED};\n}\n`,
    "test/limit.test.js": `import assert from "node:assert";
import { test } from "node:test";
import { limit } from "../dist/limit.js";
test("has a limit", () => assert.ok(limit() > 0));
`,
    ...each((n) => [`src/m${n}.ts`, `export const add = (prices: number[]) => prices.map((price) => price + ${n});\n`]),
  },
  install(root) {
    const compiler = fs.realpathSync(path.join(import.meta.dirname, "../../node_modules/typescript"));
    fs.cpSync(compiler, path.join(root, "node_modules/typescript"), { recursive: true });
    fs.mkdirSync(path.join(root, "node_modules/.bin"));
    fs.symlinkSync("../typescript/bin/tsc", path.join(root, "node_modules/.bin/tsc"));
  },
};

export const PROJECTS = [cargo, go, maven, typescript];

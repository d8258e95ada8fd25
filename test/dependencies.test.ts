import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import ts from "typescript";
import { describe, expect, it } from "vitest";

const PACKAGES = join(import.meta.dirname, "../packages");

const FOUNDATIONS = ["contract-ir", "syntax", "workspace", "edit-ir"];
const WITHOUT_MODEL = [...FOUNDATIONS, "validator", "state-fabric", "hspc-cache", "depth-router", "drafting"];
const INTEGRATIONS = ["mcp", "hooks", "sarif", "ai-sdk", "queue", "report", "telemetry"];

/** The table in docs/architecture.md. */
const MAY_DEPEND_ON = {
  "contract-ir": [],
  syntax: [],
  workspace: [],
  "edit-ir": ["syntax"],
  validator: FOUNDATIONS,
  "state-fabric": ["contract-ir", "workspace", "syntax"],
  "hspc-cache": [],
  "depth-router": [],
  inference: ["hspc-cache", "depth-router"],
  drafting: ["contract-ir", "workspace", "syntax", "validator"],
  executor: WITHOUT_MODEL,
  ...Object.fromEntries(INTEGRATIONS.map((name) => [name, [...WITHOUT_MODEL, "executor"]])),
  cli: [...WITHOUT_MODEL, ...INTEGRATIONS, "inference", "executor"],
};

const ONLY_IN = {
  "onnxruntime-node": "inference",
  "@huggingface/transformers": "inference",
  "better-sqlite3": "state-fabric",
  "better-sqlite3-13": "state-fabric",
};

function sourcesOf(folder: string) {
  const source = join(PACKAGES, folder, "src");
  return readdirSync(source, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts") && !name.endsWith(".test.ts"))
    .map((name) => ({ file: join(source, name), text: readFileSync(join(source, name), "utf8") }));
}

function importsIn(text: string) {
  // The compiler's scan finds imports and `require`, but not a package that is found with `resolve`.
  const resolved = [...text.matchAll(/(?:equire|\))\.resolve\("([^"#]+)"|createRequire\([^)]*\)\("([^"]+)"/g)].map(
    ([, a, b]) => a ?? b,
  );
  return [...ts.preProcessFile(text, true, true).importedFiles.map(({ fileName }) => fileName), ...resolved];
}

it("has a row for every package", () => {
  expect(readdirSync(PACKAGES).sort()).toEqual(Object.keys(MAY_DEPEND_ON).sort());
});

/** What a package's bundled copy of its siblings goes on importing. */
const FOR_BUNDLES = { cli: ["ts-morph"] };

describe.each(Object.entries(MAY_DEPEND_ON))("%s", (folder, allowed) => {
  const imports = sourcesOf(folder).flatMap(({ file, text }) =>
    importsIn(text).map((specifier) => ({ file, specifier })),
  );
  const outside = imports
    .map(({ specifier }) => specifier)
    .filter((specifier) => !specifier.startsWith(".") && !isBuiltin(specifier));
  const used = new Set(outside.map((specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0]));

  it("imports only the packages that the table allows, by their public entry", () => {
    const siblings = outside.filter((specifier) => /^@?cape-r\b/.test(specifier));
    expect(siblings.filter((specifier) => !allowed.includes(specifier.replace("@cape-r/", "")))).toEqual([]);
    expect([...used].filter((name) => name in ONLY_IN && ONLY_IN[name] !== folder)).toEqual([]);
  });

  it("never reaches into another folder", () => {
    const leaves = ({ file, specifier }) =>
      relative(join(PACKAGES, folder), resolve(dirname(file), specifier)).startsWith("..");
    expect(imports.filter((each) => each.specifier.startsWith(".") && leaves(each))).toEqual([]);
  });

  it("declares just what it uses", () => {
    const { dependencies, optionalDependencies } = JSON.parse(
      readFileSync(join(PACKAGES, folder, "package.json"), "utf8"),
    );
    expect(Object.keys({ ...dependencies, ...optionalDependencies }).sort()).toEqual(
      [...used, ...(FOR_BUNDLES[folder] ?? [])].sort(),
    );
  });
});

it("has the command line load inference only when a command needs a model", () => {
  const eager = sourcesOf("cli").filter(({ text }) => /^import (?!type )[^;]*"@cape-r\/inference";/m.test(text));
  expect(eager.map(({ file }) => file)).toEqual([]);
});

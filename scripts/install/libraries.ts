import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, join } from "node:path";
import ts from "typescript";
import { type Packed, pnpm, REPOSITORY, readManifest } from "../packages.js";
import { startRedis } from "./redis.js";
import { copyShop, run, step } from "./step.js";

/** A user's project, with one library and its README's first example. */
interface Project {
  library: Packed;
  folder: string;
  example: string;
}

const REPLY = JSON.stringify({ ops: [{ op: "replace", path: "src/cart.js", old: "sum - ", new: "sum + " }] });
const CONTRACT = "goal: Fix Cart.subtotal in src/cart.js\ncriteria: [{ id: tests, run: npm test }]\n";

/**
 * One install serves all of the libraries. With hoisting off, pnpm shows each package only what it declares, which
 * is stricter than an `npm install` for each would be, and SQLite is built once.
 */
export async function checkLibraries(folder: string, packed: Packed[]): Promise<void> {
  const projects = packed.filter(({ exports }) => exports).map((library) => makeProject(folder, library));
  const settings = {
    packages: ["projects/*"],
    // Transformers.js imports this one without declaring it.
    hoistPattern: ["onnxruntime-common"],
    hoistWorkspacePackages: false,
    overrides: Object.fromEntries(packed.map(({ name, tarball }) => [name, `file:${tarball}`])),
    onlyBuiltDependencies: ["better-sqlite3@12.9.0"],
  };
  writeFileSync(join(folder, "package.json"), "{}");
  writeFileSync(join(folder, "pnpm-workspace.yaml"), JSON.stringify(settings));
  if (!step("install", () => pnpm(folder, "install", "--no-frozen-lockfile", "--prefer-offline"))) return;

  step("the examples and the libraries' types pass a strict type-check", () => checkTypes(projects));
  const redis = await startRedis(folder);
  try {
    for (const project of projects) {
      const shop = join(folder, "shops", basename(project.folder));
      step(`${project.library.name} runs its README's example`, () => runExample(project, shop, redis.url));
    }
  } finally {
    redis.stop();
  }
}

/** Besides the library, the project has only what the example itself imports. */
function makeProject(top: string, library: Packed): Project {
  const readme = readFileSync(join(library.folder, "README.md"), "utf8");
  const [, language = "js", source = ""] = /^```(js|ts)\n(.*?)^```/ms.exec(readme) ?? [];
  const imported = ts
    .preProcessFile(source)
    .importedFiles.filter(({ fileName }) => !isBuiltin(fileName))
    .map(({ fileName }) => fileName.replace(/^((@[^/]+\/)?[^/]+).*/, "$1"));

  const { dependencies, peerDependencies, devDependencies } = library;
  const ranges = {
    ...readManifest(REPOSITORY).devDependencies,
    ...dependencies,
    ...peerDependencies,
    ...devDependencies,
  };
  const rangeOf = (name: string): string => (name.startsWith("@cape-r/") ? "*" : (ranges[name] ?? "latest"));
  const manifest = {
    type: "module",
    dependencies: Object.fromEntries([library.name, ...imported, "@types/node"].map((name) => [name, rangeOf(name)])),
  };
  const folder = join(top, "projects", basename(library.folder));
  const example = join(folder, `example.${language}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  writeFileSync(example, source);
  return { library, folder, example };
}

/** Without `skipLibCheck`, so that a type which a library uses but does not bring is an error, and not `any`. */
function checkTypes(projects: Project[]): void {
  const program = ts.createProgram(
    projects.map(({ example }) => example),
    {
      strict: true,
      checkJs: true,
      noEmit: true,
      module: ts.ModuleKind.NodeNext,
      target: ts.ScriptTarget.ES2023,
      types: ["node"],
      typeRoots: projects.map(({ folder }) => join(folder, "node_modules/@types")),
    },
  );
  const ours = program
    .getSourceFiles()
    .filter(({ fileName }) => /\/example\.[jt]s$|\/node_modules\/@cape-r\//.test(fileName));
  const errors = [
    ...program.getOptionsDiagnostics(),
    ...ours.flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]),
  ];
  if (errors.length > 0) throw new Error(ts.formatDiagnostics(errors, ts.createCompilerHost({})));
}

/** Each runs in a committed shop of its own, given that folder and its test command as arguments, and a fix as input. */
function runExample({ library, example }: Project, shop: string, CAPE_REDIS: string): void {
  assert.ok(
    readFileSync(example, "utf8").includes(`"${library.name}"`),
    "Its first js or ts block does not import it.",
  );
  writeFileSync(join(copyShop(shop), "contract.yaml"), CONTRACT);
  const commit = "git -c user.name=shop -c user.email=shop@example.com commit -qm Open";
  run("sh", ["-c", `git init -qb main && git add . && ${commit}`], { cwd: shop });
  const loader = example.endsWith(".ts") ? ["--import", import.meta.resolve("tsx")] : [];
  const env = { ...process.env, CAPE_REDIS };
  run(process.execPath, [...loader, example, shop, "npm test"], { cwd: shop, env, input: REPLY, timeout: 600_000 });
}

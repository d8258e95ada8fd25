import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { realRoot } from "@cape-r/workspace";
import { manifestOf, textOf } from "./manifest.js";

/** A command of the project's own, ready to be a criterion. */
export interface DetectedCheck {
  id: string;
  run: string;
}

/** What a project may have a command for, besides its tests. */
export type Purpose = "lint" | "types" | "build";

const SCRIPT_NAMES: Record<Purpose, string[]> = {
  lint: ["lint"],
  types: ["typecheck", "type-check", "check-types", "check:types", "test:types", "types", "tsc"],
  build: ["build", "compile"],
};

const LOCKFILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };
const PYTHON_CONFIGS = ["pyproject.toml", "setup.cfg", "tox.ini", "setup.py", "Pipfile"];
const PYTHON_TEST = /^test.*\.py$|_test\.py$/;

/**
 * The commands that run a project's tests, found from its manifests and test files: one for each language at the root,
 * or none. Nothing is run.
 */
export function detectChecks(root: string): DetectedCheck[] {
  const base = realRoot(root);
  const found = Object.entries({ js: nodeTests(base), python: pythonTests(base), ...otherTests(base) }).flatMap(
    ([language, run]) => (run ? { id: `tests-${language}`, run } : []),
  );
  if (found.length > 1) return found;
  // A Makefile's target mostly wraps one of the above, with downloads or containers that isolation would refuse.
  const run = found[0]?.run ?? makeCommand(base, ["test", "tests", "check"]) ?? bareNodeTests(base);
  return run ? [{ id: "tests", run }] : [];
}

/** The project's own command for a purpose, if it has one. */
export function commandFor(root: string, purpose: Purpose): string | undefined {
  const script = SCRIPT_NAMES[purpose].find((name) => scriptOf(root, name));
  if (script) return `${packageManager(root)} run ${script}`;
  return makeCommand(root, SCRIPT_NAMES[purpose]) ?? toolchainCommands(root)[purpose];
}

function toolchainCommands(root: string): Partial<Record<Purpose, string | undefined>> {
  if (has(root, "go.mod")) return { lint: "go vet ./...", types: "go vet ./...", build: "go build ./..." };
  if (has(root, "Cargo.toml")) return { lint: "cargo clippy", types: "cargo check", build: "cargo build" };
  if (has(root, "tsconfig.json")) return { types: "npx --no-install tsc --noEmit" };
  const uses = (tool: string, ...files: string[]): boolean => has(root, ...files) || pythonConfig(root).includes(tool);
  return {
    lint: uses("[tool.ruff", "ruff.toml", ".ruff.toml") ? `${python(root)} -m ruff check .` : undefined,
    types: uses("mypy]", "mypy.ini") ? `${python(root)} -m mypy .` : undefined,
  };
}

function nodeTests(root: string): string | undefined {
  const script = scriptOf(root, "test");
  if (!script || script.includes("no test specified")) return undefined;
  const manager = packageManager(root);
  // `bun test` is Bun's own runner, not the script.
  return manager === "bun" ? "bun run test" : `${manager} test`;
}

function bareNodeTests(root: string): string | undefined {
  const scripts = nearFiles(root).filter((path) => /(^|[./_-])test[./_-].*[cm]?js$/.test(path));
  return scripts.some((path) => textOf(root, path).includes("node:test")) ? "node --test" : undefined;
}

function pythonTests(root: string): string | undefined {
  const pytest = `${python(root)} -m pytest`;
  if (has(root, "pytest.ini", "conftest.py", "tests/conftest.py") || /\bpytest\b/.test(pythonConfig(root)))
    return pytest;
  if (textOf(root, "manage.py").includes("django")) return `${python(root)} manage.py test`;
  const tests = nearFiles(root).filter((path) => PYTHON_TEST.test(path.slice(path.lastIndexOf("/") + 1)));
  const [first] = tests;
  if (!first) return undefined;
  const texts = tests.slice(0, 50).map((path) => textOf(root, path));
  const needsPytest = texts.some((text) => /^(?:async )?def test|^(?:import|from) pytest/m.test(text));
  if (needsPytest || !texts.some((text) => text.includes("TestCase"))) return pytest;
  // Discovery from the root passes over a folder that is not a package.
  const folder = /^tests?(?=\/)/.exec(first)?.[0];
  const start = folder && !has(root, `${folder}/__init__.py`) ? ` discover -s ${folder}` : "";
  return `${python(root)} -m unittest${start}`;
}

function otherTests(root: string): Record<string, string | false> {
  const wrapped = (wrapper: string, tool: string): string => (has(root, wrapper) ? `./${wrapper}` : tool);
  const isRuby = has(root, "Gemfile");
  return {
    // Go prints the counts, by which a skipped test is noticed, only with -v.
    go: has(root, "go.mod") && "go test -v ./...",
    rust: has(root, "Cargo.toml") && "cargo test",
    maven: has(root, "pom.xml") && `${wrapped("mvnw", "mvn")} test`,
    gradle: has(root, "build.gradle", "build.gradle.kts") && `${wrapped("gradlew", "gradle")} test`,
    dotnet: namesIn(root).some((name) => /\.(?:slnx?|[cf]sproj)$/.test(name)) && "dotnet test",
    rspec: isRuby && has(root, ".rspec") && "bundle exec rspec",
    rake: isRuby && has(root, "Rakefile") && has(root, "test") && "bundle exec rake test",
    php: has(root, "phpunit.xml", "phpunit.xml.dist") && "vendor/bin/phpunit",
    elixir: has(root, "mix.exs") && "mix test",
    swift: has(root, "Package.swift") && "swift test",
    deno: has(root, "deno.json", "deno.jsonc") && !nodeTests(root) && "deno test",
  };
}

function makeCommand(root: string, targets: readonly string[]): string | undefined {
  const text = textOf(root, "GNUmakefile") || textOf(root, "makefile") || textOf(root, "Makefile");
  const target = targets.find((name) => new RegExp(`^${name}[ \\t]*:(?!=)`, "m").test(text));
  return target && `make ${target}`;
}

function scriptOf(root: string, name: string): string | undefined {
  const script: unknown = Object(manifestOf(root).scripts)[name];
  return typeof script === "string" ? script.trim() : undefined;
}

function packageManager(root: string): string {
  const declared = /^(npm|pnpm|yarn|bun)@/.exec(String(manifestOf(root).packageManager))?.[1];
  return declared ?? Object.entries(LOCKFILES).find(([file]) => has(root, file))?.[1] ?? "npm";
}

function python(root: string): string {
  return [".venv/bin/python", "venv/bin/python"].find((path) => has(root, path)) ?? "python3";
}

function pythonConfig(root: string): string {
  const requirements = namesIn(root).filter((name) => /requirements.*\.txt$/.test(name));
  return [...PYTHON_CONFIGS, ...requirements].map((path) => textOf(root, path)).join("\n");
}

/** The files at the root, and those up to two levels into its test folders. */
function nearFiles(root: string): string[] {
  const under = (folder: string): string[] => namesIn(join(root, folder)).map((name) => `${folder}/${name}`);
  const inFolders = ["tests", "test"].flatMap(under);
  return [...namesIn(root), ...inFolders, ...inFolders.flatMap(under)];
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

function has(root: string, ...paths: string[]): boolean {
  return paths.some((path) => existsSync(join(root, path)));
}

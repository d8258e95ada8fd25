// Which files are tests, and which decide how checks run, by the conventions of their runners. Letter case is
// ignored wherever a file system that ignores it would let a runner load the file.

const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|__snapshots__|__fixtures__|testdata|e2e|cypress)\//i;
const TEST_NAMES = [
  /[._-](?:test|spec|test-d|cy)\.[cm]?[jt]sx?$/i,
  /^test(?:-.*)?\.[cm]?[jt]s$/i,
  /^test_.*\.(?:[cm]?[jt]s|sh|rb|c|cc|cpp)$/i,
  /^tests?(?:_.*)?\.py$/i,
  /_(?:test|spec)\.(?:py|go|rb|rs|sh|exs|dart|c|cc|cpp)$/i,
  /^tests?\.rs$/,
  /[a-z\d]Tests?\.(?:java|kt|cs|php|swift|scala)$/,
  /\.(?:snap|snapshot|bats|feature)$/i,
];

/** Whether a path holds a test, or data that tests are judged against. */
export function isTest(path: string): boolean {
  const name = nameOf(path);
  return TEST_FOLDER.test(path) || TEST_NAMES.some((pattern) => pattern.test(name));
}

/** Loaded by a test runner, an interpreter or a package manager without being asked for. */
const RUNNER_CONFIG = [
  /^(?:vitest|vite|jest|ava|playwright|cypress|babel|karma|wdio|node)[.-](?:.*\.)?(?:config|conf|workspace|projects)\./,
  /^(?:vitest|jest|mocha|tests?)[.-]setup\.|^setup-?tests?\./,
  /^\.(?:mocharc|nycrc|c8rc|taprc|babelrc|swcrc)(?:\.|$)|^mocha\.opts$/,
  /^\.(?:npmrc|yarnrc|yarnrc\.yml|pnpmfile\.cjs|pnp\.cjs|pnp\.loader\.mjs)$/,
  /^(?:pnpm-workspace\.yaml|turbo\.jsonc?|nx\.json|lerna\.json|bunfig\.toml|deno\.jsonc?)$/,
  /^(?:conftest\.py|\.?pytest\.(?:ini|toml)|tox\.(?:ini|toml)|noxfile\.py|\.coveragerc|pyvenv\.cfg)$/,
  /^(?:\.python-version|\.node-version|\.nvmrc|\.tool-versions|\.?mise\.toml|rust-toolchain(?:\.toml)?|go\.work)$/,
  /^(?:\.rspec|phpunit\.xml(?:\.dist)?|nextest\.toml|junit-platform\.properties|testng\.xml)$/,
];
const RUNNER_FOLDERS = [
  /(?:^|\/)(?:node_modules|site-packages|\.?venv|\.tox|__pycache__|__mocks__|\.mvn|\.yarn)(?:\/|$)/,
  /(?:^|\/)\.cargo(?:\/config(?:\.toml)?)?$|\.(?:egg|dist)-info\/entry_points\.txt$/,
  /(?:^|\/)(?:site|user)customize(?:\.py|\/|$)/,
  // JUnit and TestNG load the extensions and filters that these name, from anywhere on the class path.
  /(?:^|\/)meta-inf\/services\/org\.(?:junit|testng)\./,
  /(?:^|\/)\.tap\//,
  // With `python -m`, a module in the root comes before the installed one.
  /^(?:src\/)?(?:_?pytest|unittest|doctest|pluggy)(?:\.py$|\/|$)/,
];

/** Config that matters only when a criterion runs its tool. */
const TOOL_CONFIG: [tools: string[], names: RegExp][] = [
  [["make", "gmake"], /^(?:gnu)?makefile$|\.mk$/],
  [["just"], /^\.?justfile$/],
  [["task"], /^taskfile\.ya?ml$/],
  [["rake"], /^rakefile$/],
  [["cmake", "ctest"], /^cmakelists\.txt$|^cmakepresets\.json$/],
  [["mvn", "mvnw", "mvnd"], /^pom\.xml$/],
  [["gradle", "gradlew"], /\.gradle(?:\.kts)?$|^gradle(?:-wrapper)?\.properties$|^gradle-wrapper\.jar$/],
  [["tsc", "vue-tsc", "tsgo", "tsd"], /^[tj]sconfig.*\.json$/],
  [["eslint"], /^eslint\.config\.|^\.eslint(?:rc|ignore)/],
  [["biome"], /^biome\.jsonc?$/],
  [["prettier"], /^prettier\.config\.|^\.prettier(?:rc|ignore)/],
  [["ruff"], /^\.?ruff\.toml$/],
  [["mypy"], /^\.?mypy\.ini$/],
  [["pyright"], /^pyrightconfig\.json$/],
  [["flake8"], /^\.flake8$/],
  [["pylint"], /^\.?pylintrc$/],
  [["golangci-lint"], /^\.golangci\./],
  [["clippy"], /^\.?clippy\.toml$/],
];

/** Gradle compiles and runs what is in these as part of every build script. */
const GRADLE_LOGIC = /(?:^|\/)(?:buildsrc|build-logic)\//;

/** Whether a file, new or old, would decide how checks run. `tools` are the programs that the criteria mention. */
export function isRunnerConfig(path: string, tools: ReadonlySet<string>): boolean {
  const folded = path.toLowerCase();
  const name = nameOf(folded);
  return (
    RUNNER_CONFIG.some((pattern) => pattern.test(name)) ||
    RUNNER_FOLDERS.some((pattern) => pattern.test(folded)) ||
    (["gradle", "gradlew"].some((tool) => tools.has(tool)) && GRADLE_LOGIC.test(folded)) ||
    TOOL_CONFIG.some(([users, names]) => users.some((tool) => tools.has(tool)) && names.test(name))
  );
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

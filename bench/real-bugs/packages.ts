import type { Files } from "../repair/case.js";
import { NODE_TEST, pytest, type Runner, TAPE, VITEST } from "./runners.js";

export type Split = "dev" | "report";

/** A published package that ships its tests. */
export interface Package {
  registry: "npm" | "pip";
  package: string;
  split: Split;
  sources: RegExp;
  tests: RegExp;
  runner: Runner;
  /** The folder in `dependencies/` that pins what it and its tests import. */
  dependencies?: string;
  /** Compiled copies of its sources, which would give the answer away. */
  compiled?: RegExp;
  /** What its tests need and its archive lacks. */
  added?: Files;
}

// One worker, and a cache of compiled modules for the miner's many runs, keep a run of a few files to seconds.
const vitestConfig = (test: object, rest: object = {}): Files => ({
  "vitest.config.mjs": `export default ${JSON.stringify(
    {
      ...rest,
      test: { pool: "threads", maxWorkers: 1, experimental: { fsModuleCache: true }, testTimeout: 60_000, ...test },
    },
    null,
    2,
  )};\n`,
});

const PYTEST_FILES = /^tests?\/(.*\/)?test_\w+\.py$/;

export const PACKAGES: Package[] = [
  {
    registry: "npm",
    package: "zod",
    split: "dev",
    sources: /^src\/(?!.*\b(tests|benchmarks)\/).*\.ts$/,
    tests: /^src\/.*\.test\.ts$/,
    runner: VITEST,
    dependencies: "vitest",
    compiled: /^(?!src$|package\.json$|README\.md$|LICENSE$)[^/]+$/,
    added: vitestConfig({ isolate: false }, { ssr: { resolve: { conditions: ["@zod/source"] } } }),
  },
  {
    registry: "npm",
    package: "fast-uri",
    split: "dev",
    sources: /^(index|lib\/.*)\.js$/,
    tests: /^test\/[^/]*\.test\.js$/,
    runner: TAPE,
    dependencies: "tape",
  },
  {
    registry: "pip",
    package: "cachetools",
    split: "dev",
    sources: /^src\/cachetools\/.*\.py$/,
    tests: PYTEST_FILES,
    runner: pytest("src"),
  },
  {
    registry: "npm",
    package: "find-my-way",
    split: "dev",
    sources: /^(index|lib\/.*)\.js$/,
    tests: /^test\/.*\.test\.js$/,
    runner: NODE_TEST,
    dependencies: "find-my-way",
  },
  {
    registry: "pip",
    package: "tomlkit",
    split: "dev",
    sources: /^tomlkit\/.*\.py$/,
    tests: PYTEST_FILES,
    runner: pytest(),
  },
  {
    registry: "pip",
    package: "tabulate",
    split: "dev",
    sources: /^tabulate(\/.*)?\.py$/,
    tests: PYTEST_FILES,
    runner: pytest("site-packages"),
    dependencies: "tabulate",
  },
  {
    registry: "pip",
    package: "toolz",
    split: "dev",
    sources: /^toolz\/(?!.*\btests\/).*\.py$/,
    tests: /^toolz\/.*\btest_\w+\.py$/,
    runner: pytest(),
  },
  {
    registry: "npm",
    package: "minimist",
    split: "dev",
    sources: /^index\.js$/,
    tests: /^test\/\w+\.js$/,
    runner: TAPE,
    dependencies: "tape",
  },
  {
    registry: "pip",
    package: "mistune",
    split: "dev",
    sources: /^src\/mistune\/.*\.py$/,
    tests: PYTEST_FILES,
    runner: pytest("src"),
  },
  {
    registry: "npm",
    package: "qs",
    split: "dev",
    sources: /^lib\/.*\.js$/,
    tests: /^test\/\w+\.js$/,
    runner: TAPE,
    dependencies: "qs",
    compiled: /^dist$/,
  },
  {
    registry: "npm",
    package: "avvio",
    split: "dev",
    sources: /^(index|boot|lib\/.*)\.js$/,
    tests: /^test\/.*\.test\.js$/,
    runner: NODE_TEST,
    dependencies: "avvio",
  },
  {
    registry: "npm",
    package: "mqtt-packet",
    split: "dev",
    sources: /^(constants|generate|mqtt|numbers|packet|parser|writeToStream)\.js$/,
    tests: /^test\.js$/,
    runner: TAPE,
    dependencies: "mqtt-packet",
  },
  {
    registry: "npm",
    package: "msgpack5",
    split: "dev",
    sources: /^(index|lib\/.*)\.js$/,
    tests: /^test\/[\w-]+\.js$/,
    runner: TAPE,
    dependencies: "msgpack5",
    compiled: /^dist$/,
  },
  {
    registry: "pip",
    package: "marshmallow",
    split: "dev",
    sources: /^src\/marshmallow\/.*\.py$/,
    tests: /^tests\/test_\w+\.py$/,
    runner: pytest("src", "site-packages"),
    dependencies: "marshmallow",
  },
  {
    registry: "npm",
    package: "@mswjs/interceptors",
    split: "report",
    sources: /^src\/.*(?<!\.test)\.ts$/,
    tests: /^src\/.*\.test\.ts$/,
    runner: VITEST,
    dependencies: "interceptors",
    compiled: /^lib$/,
    added: vitestConfig({ globals: true }),
  },
  {
    registry: "npm",
    package: "fast-json-stringify",
    split: "report",
    sources: /^(index|lib\/(?!schema-validator).*)\.js$/,
    tests: /^test\/[^/]*\.test\.js$/,
    runner: NODE_TEST,
    dependencies: "fast-json-stringify",
  },
  {
    registry: "pip",
    package: "sqlparse",
    split: "report",
    sources: /^sqlparse\/.*\.py$/,
    tests: PYTEST_FILES,
    runner: pytest(),
  },
  {
    registry: "npm",
    package: "secure-json-parse",
    split: "report",
    sources: /^index\.js$/,
    tests: /^test\/[^/]*\.test\.js$/,
    runner: TAPE,
    dependencies: "tape",
  },
  {
    registry: "pip",
    package: "semver",
    split: "report",
    sources: /^src\/semver\/.*\.py$/,
    tests: PYTEST_FILES,
    runner: pytest("src"),
  },
  {
    registry: "npm",
    package: "resolve",
    split: "report",
    sources: /^(index|lib\/.*)\.js$/,
    tests: /^test\/[\w-]+\.js$/,
    runner: TAPE,
    dependencies: "tape",
  },
  {
    registry: "npm",
    package: "@fastify/error",
    split: "report",
    sources: /^index\.js$/,
    tests: /^test\/[^/]*\.test\.js$/,
    runner: NODE_TEST,
  },
];

export function packageNamed(name: string): Package {
  const found = PACKAGES.find((each) => each.package === name);
  if (found) return found;
  throw new Error(`No package is called ${name}. There are: ${PACKAGES.map((each) => each.package).join(", ")}`);
}

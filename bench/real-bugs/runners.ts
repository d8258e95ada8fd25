/** A failed test, or with no `test`, a file that failed as a whole. */
export interface Failure {
  file: string;
  test?: string;
}

/** A test runner, called alone: the packages' own test scripts also lint, and demand coverage. */
export interface Runner {
  command(files: string[]): string;
  /** The arguments that run just these tests, all in one run. Without it, each file is run whole and alone. */
  only?(tests: Failure[]): string[];
  /** The arguments that keep one file of a whole suite from swaying the next. */
  apart?: string[];
  /** Matches each failed test in the output. With `only`, it must also find the test's `file`. */
  failure: RegExp;
}

export const filesOf = (tests: Failure[]): string[] => [...new Set(tests.map(({ file }) => file))].sort();

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

export const NODE_TEST: Runner = {
  command: (files) => `node --test ${files.join(" ")}`,
  failure: /^\s*(?:not ok \d+ -|✖) (?<test>.+?)(?: \([\d.]+ms\))?$/gm,
};

// tape's own command needs `minimist` and `resolve`, whose installed copies are removed.
export const TAPE: Runner = {
  command: (files) => files.map((file) => `node ${file}`).join(" && "),
  failure: /^# (?<test>.+)\n(?:ok .*\n)*not ok /gm,
};

export const VITEST: Runner = {
  command: (files) => `node_modules/.bin/vitest run ${files.join(" ")}`,
  apart: ["--isolate"],
  only(tests) {
    // A title's rarer characters become wildcards, and a failure's heading has " > " where the full title has a space.
    const titles = tests.map(({ test = "" }) => test.replaceAll(" > ", " ").replace(/[^\w ]/g, "."));
    return [...filesOf(tests), "-t", quoted(titles.join("|"))];
  },
  failure: /^ FAIL +(?<file>\S+)(?: > (?<test>.+))?/gm,
};

/** `path` comes before all that is installed, so that an installed copy of the package cannot stand in for the tree. */
export const pytest = (...path: string[]): Runner => ({
  command: (files) =>
    `${path.length > 0 ? `PYTHONPATH=${path.join(":")} ` : ""}python3 -m pytest -q -o addopts= ${files.join(" ")}`,
  only: (tests) => [
    "--continue-on-collection-errors",
    "--tb=no",
    ...new Set(tests.map(({ file, test }) => (test ? `${file}::${test}` : file))),
  ],
  failure: /^(?:FAILED|ERROR) (?<file>[^\s:]+)(?:::(?<test>[^\s[]+))?/gm,
});

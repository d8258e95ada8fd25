import type { Evidence } from "@cape-r/contract-ir";

export type Missing = NonNullable<Evidence["missing"]>[number];

/** How runtimes and compilers say that something is not there. Where two fit the same words, the first counts. */
const WORDINGS: [Missing["kind"], RegExp][] = [
  ["command", /python[\d.]*: No module named '?(?<name>[\w.]+)/],
  ["package", /Cannot find package '(?<name>[^']+)'/],
  ["module", /(?:Cannot find module|No module named) '(?<name>[^']+)'/],
  ["module", /Failed to (?:load url|resolve import) "?(?<name>[^\s"]+)/],
  ["import", /(?:module '(?<owner>[^']+)' does not provide an )?export named '(?<name>\w+)'/],
  ["import", /Named export '(?<name>\w+)'(?: not found\. The requested module '(?<owner>[^']+)')?/],
  ["import", /cannot import name '(?<name>\w+)'(?: from '(?<owner>[\w.]+)')?/],
  ["import", /(?:'"(?<owner>[^"]+)"' has no )?exported member '(?<name>\w+)'/],
  ["export", /module '(?<owner>[\w.]+)' has no attribute '(?<name>\w+)'/],
  // Vitest and esbuild turn an import into an object with "import" in its name.
  ["export", /\b\w*import\w*\.(?<name>\w+)\)? is not a (?:function|constructor)/],
  ["member", /(?:'(?<owner>\w+)'(?: object)? )?has no attribute '(?<name>\w+)'/],
  ["member", /Property '(?<name>\w+)'(?: does not exist on type '(?<owner>\w+)')?/],
  ["member", /no method named `(?<name>\w+)`/],
  ["member", /(?:\.(?<name>\w+)\)?|\]|\.\.\.\)) is not a (?:function|constructor)/],
  ["variable", /\b(?<name>\w+)'?\)? is not (?:a function|a constructor|defined)/],
  ["variable", /(?:Cannot find name '|undefined: (?:\w+\.)?|cannot find \w+ `)(?<name>\w+)/],
  ["parameter", /(?:(?<![\w.])(?<owner>[\w.]+)\(\) got an )?unexpected keyword argument '(?<name>\w+)'/],
  ["parameter", /(?<![\w.])(?<owner>[\w.]+)\(\) takes (?:from )?\d/],
  ["parameter", /Expected \d+ arguments/],
];

/** What a shell exits with when it cannot run a command, or cannot find it. */
const NOT_STARTED = [126, 127];
const NO_SCRIPT = /Missing script:|Command "[^"]+" not found|No rule to make target|Could not read package\.json/;

/** What an error's message says is not there. */
export function missingIn(message: string): Missing[] {
  const found: { start: number; end: number; missing: Missing }[] = [];
  for (const [kind, wording] of WORDINGS) {
    for (const { 0: words, index: start, groups: { name, owner } = {} } of message.matchAll(new RegExp(wording, "g"))) {
      const end = start + words.length;
      if (found.some((other) => other.start < end && start < other.end)) continue;
      found.push({ start, end, missing: { kind, ...(name && { name }), ...(owner && { owner }) } });
    }
  }
  return found.sort((a, b) => a.start - b.start).map(({ missing }) => missing);
}

/** Whether a shell, a package manager or make says that there was nothing to run. */
export function neverStarted(output: string, exitCode = 0): boolean {
  return NOT_STARTED.includes(exitCode) || NO_SCRIPT.test(output);
}

import type { RunCriterion } from "@cape-r/contract-ir";
import { quoted } from "../focus/narrow.js";
import { expanded } from "../focus/part.js";
import { reachOf } from "../protection/commands.js";
import { nameOf } from "../protection/files.js";
import type { Files } from "../reports/paths.js";
import { smallText } from "../tree.js";
import { namingTests, printsDirectly } from "./naming.js";
import { collecting, JVM_REPORTS, placesOf } from "./report-files.js";

const MAVENS = ["mvn", "mvnw", "mvnd"];
const JVM_BUILDS = [...MAVENS, "gradle", "gradlew"];
/** A command that runs the scripts of other packages than the root's. */
const RECURSIVE =
  /\b(?:turbo|nx|lerna)\b|\b(?:npm|pnpm|yarn|bun)\b.* (?:-(?:r|ws?|F|C)|-*(?:recursive|workspaces?|filter|prefix|dir))\b/;

/** nextest shows what a passing test printed only when asked, and only that shows whether the test got to its end. */
const NEXTEST = "NEXTEST_STATUS_LEVEL=skip NEXTEST_SUCCESS_OUTPUT=immediate NEXTEST_FAILURE_OUTPUT=immediate";

/** Only Surefire's log shows that a test ended Maven itself. `-q`, wherever it is given, leaves these levels alone. */
const SUREFIRE = ["surefire", "failsafe"]
  .map((plugin) => `-Dorg.slf4j.simpleLogger.log.org.apache.maven.plugin.${plugin}=info`)
  .join(" ");

/**
 * node:test's dots have no names, and count a skipped test as a pass. The flag may be deep in a package's script, and a
 * second reporter cannot be added from outside, so a `node` that comes first on PATH swaps the one for the other.
 */
const NODE_WITHOUT_DOTS = `#!/bin/sh
for word do
  shift
  case "$last $word" in *" --test-reporter=dot") word=--test-reporter=tap ;; "--test-reporter dot") word=tap ;; esac
  last=$word
  set -- "$@" "$word"
done
case $NODE_OPTIONS in *--test-reporter?dot*)
  NODE_OPTIONS=$(printf %s "$NODE_OPTIONS" | sed 's/--test-reporter.dot/--test-reporter=tap/')
esac
exec "\${0%/*}/real/node" "$@"
`;
const INSTALL_NODE = [
  'shim=$(mktemp -d) && mkdir "$shim/real" && ln -s "$(node -p process.execPath)" "$shim/real/node"',
  `printf %s ${quoted(NODE_WITHOUT_DOTS)} > "$shim/node" && chmod +x "$shim/node" && PATH="$shim:$PATH"`,
].join(" && ");

/** How a criterion is run so that its tests can be read. */
export interface Invocation {
  /** For `/bin/sh`. It exits as the criterion's command does. */
  readonly script: string;
  /** Whether it hands back report files. */
  readonly collects: boolean;
  /** How it differs from the command, for the evidence. Empty if it prints the same. */
  readonly notes: readonly string[];
}

export function invocationOf(root: string, criterion: RunCriterion, files: Files): Invocation {
  const { run, report } = criterion;
  if (report !== undefined) return { script: collecting(run, placesOf(report)), collects: true, notes: [] };

  const whole = expanded(root, criterion);
  const words = wordsOf(root, run, RECURSIVE.test(whole) ? files : undefined);
  const isSeen = printsDirectly(whole);
  const hasDots = [...words].some(
    (word) => /--test-reporter[= ]dot\b/.test(word) || (word === "--test-reporter" && words.has("dot")),
  );
  const isNextest = words.has("nextest") || words.has("cargo-nextest");
  const named = namingTests(root, run);
  const command = isSeen && isNextest ? `export ${NEXTEST}; ${named}` : named;
  const script = isSeen && hasDots ? `${INSTALL_NODE}\n${command}` : command;
  const isMaven = isSeen && MAVENS.some((tool) => words.has(tool));
  const heard = isMaven ? `export MAVEN_OPTS="$MAVEN_OPTS ${SUREFIRE}"\n${script}` : script;
  const collects = JVM_BUILDS.some((tool) => words.has(tool));
  const notes = [
    ...(command === run ? [] : [`So that it names each test, it was run as: ${command}`]),
    ...(script === command ? [] : ["So that it names each test, node:test's dot reporter was replaced by tap."]),
  ];
  return { script: collects ? collecting(heard, JVM_REPORTS) : script, collects, notes };
}

/** The words of a command and of the scripts that it runs. Given `packages`, those of all their scripts too. */
function wordsOf(root: string, command: string, packages: Files | undefined): Set<string> {
  const manifests = [...(packages?.paths() ?? [])].filter((path) => nameOf(path) === "package.json");
  const scripts = manifests.flatMap((path) => {
    try {
      return Object.values(JSON.parse(smallText(root, path)).scripts).map(String);
    } catch {
      return [];
    }
  });
  // Few of a monorepo's scripts differ.
  return reachOf([command, ...new Set(scripts)], (path) => smallText(root, path) || undefined).tools;
}

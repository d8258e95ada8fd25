import { expandBraces } from "./braces.js";
import { quoted } from "./errors.js";
import { compileRules, hidingRule, namesOf } from "./rules.js";

const RELATIVE = "Write it relative to the repository's root";

/** Ways to write a path that would match nothing, or not what was meant, each with what to say about it. */
const PATH_TRAPS: readonly (readonly [RegExp, string])[] = [
  [
    // These are what YAML makes of \a, \b, \n, \t, \_, \L and the like between double quotes.
    /[\p{Cc}\u00a0\u2028\u2029]/u,
    "holds a control character or an odd space. Between double quotes a backslash starts an escape: separate folders with /, and give each rule its own list entry.",
  ],
  [/[\u200b\ufeff\ufffd]/, "holds an invisible or undecodable character. Type it again, and save the file as UTF-8."],
  [/^(['"`“‘„«]).*['"`”’“»]$/, "has quotation marks that are part of its text. Use one pair of straight quotes."],
  [/^(?:[a-z]:[\\/]|[\\/]{2}|file:|~[\\/]|\$\{?(?:HOME|PWD)\b|%\w+%[\\/])/i, `is an absolute path. ${RELATIVE}.`],
  [
    /^\/(?:home|Users|root|tmp|var|private|mnt|Volumes|workspaces?)\/[^/*]+\/[^*]/,
    `looks like an absolute path. ${RELATIVE}, or start it with ./ if it already is.`,
  ],
  [/(?:^|[\\/])\.\.(?:[\\/]|$)/, `has a ".." in it. ${RELATIVE}; nothing outside the root is ever in scope.`],
  [
    /\\[^\p{L}\p{N}_*@-]|\/\\/u,
    "has a backslash that could be a separator or an escape. Separate folders with /; brackets, parentheses and spaces need no escape.",
  ],
];

const GLOB_TRAPS: typeof PATH_TRAPS = [
  [/^[!\s]|^$/, "has no pattern right after its !. Write the exception as in !src/generated."],
  [
    /\||!\(|[@+]\([^)]*\)[^/]*\*|\[\[:\w+:\]/,
    "uses syntax that scope rules do not have. Use *, ?, **, [a-z] or {a,b}.",
  ],
  [/^\^|(?:^|\/)\.[*+]\$$/, "looks like a regular expression. Write a glob, such as src/**/*.ts."],
  [/[,;] /, "looks like several rules in one. Give each its own list entry, and leave spaces out of {a,b}."],
  [/\{\w\.\.\w|\{\d+\.\.\d/, "has a range in braces. Use [0-9] or {1,2,3}."],
];

function trapIn(text: string, traps: typeof PATH_TRAPS): string | undefined {
  return traps.find(([trap]) => trap.test(text))?.[1];
}

/** What is wrong with the path of an entry file, as the rest of a sentence that starts with it. */
export function pathMistake(path: string): string | undefined {
  if (path.includes("*")) return "is a glob. Name one entry file, and add a criterion for each other one.";
  return trapIn(path, PATH_TRAPS) ?? (/^[./\\]*$|[/\\]$/.test(path) ? "is a folder. Name its entry file." : undefined);
}

/** What is wrong with the path of a test report, as the rest of a sentence that starts with it. */
export function reportMistake(path: string): string | undefined {
  if (path.startsWith("/")) return `is an absolute path. ${RELATIVE}.`;
  // What it matches is removed from the candidate before each run, so it must not match just any file.
  const isReport = /\.(?:xml|tap)$/i.test(path);
  const advice = "Name the file that the command writes, as in build/junit.xml or reports/*.tap.";
  return trapIn(path, PATH_TRAPS) ?? (isReport ? undefined : `does not end in .xml or .tap. ${advice}`);
}

/** What is wrong with a scope rule, as the rest of a sentence that starts with it. */
export function ruleMistake(rule: string): string | undefined {
  const pattern = rule.replace(/^!/, "");
  const alternatives = expandBraces(pattern);
  if (!alternatives) return "stands for too many patterns. Use a wildcard, or split it.";
  if (alternatives.some((text) => /^[^{]*\{[^,]*,/.test(text.slice(text.lastIndexOf("}") + 1))))
    return "has a { that is never closed. Add the }.";
  for (const text of [pattern, ...alternatives]) {
    const mistake = trapIn(text, PATH_TRAPS);
    if (mistake) return mistake;
  }
  return trapIn(pattern, GLOB_TRAPS);
}

/** Why the exception at `index` can never take effect. */
export function exceptionMistake(rules: readonly string[], index: number, hides: boolean): string | undefined {
  const rule = rules[index] ?? "";
  if (!rule.startsWith("!")) return undefined;
  if (index === 0) return 'is an exception with no rule before it. Put the rule that it narrows first, such as "**".';
  if (!hides) return undefined;
  const folder = rule.slice(1).replace(/[^/]*(?:[*?[{].*)?$/, "");
  const hiding = folder && hidingRule(compileRules(rules, "restricts"), namesOf(folder));
  if (!hiding) return undefined;
  return `is inside a folder that ${quoted(hiding.text)} hides whole. Hide what is in the folder instead, as in ${quoted(`${folder}*`)}.`;
}

/** What is wrong with a path or rule that starts with the root's own absolute path. */
export function rootMistake(rule: string, root: string): string | undefined {
  const prefix = `${root.replaceAll("\\", "/").replace(/\/$/, "")}/`;
  const pattern = `${rule.replace(/^!/, "").replaceAll("\\", "/")}/`;
  if (prefix === "/" || !prefix.startsWith("/") || !pattern.startsWith(prefix)) return undefined;
  return `is an absolute path. ${RELATIVE}: ${quoted(`./${pattern.slice(prefix.length, -1)}`)}.`;
}

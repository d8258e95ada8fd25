import type { Rewrite } from "./rewrite.js";

const MODULE = `["'](?:(?:node:)?assert(?:/strict)?|chai|expect|tape(?:/lib/test)?|should)["']`;
const LIBRARIES = ["assert", "expect", "chai", "Assertion", "pytest", "_pytest", "unittest", "TestCase", "doctest"];
const BOUND = new RegExp(
  String.raw`(?:import (?:\* as |\{ \w+ as )?|(?:const|let|var) (?:\{ \w+: )?)(\w+)\b.*(?:from|require\(|import\()\s*${MODULE}|^[ \t]*(?:import (?:unittest|pytest|doctest)[\w.]*|from unittest import TestCase) as (\w+)`,
  "gm",
);

const UNDER_TEST = [
  /\b(?:NODE_TEST_CONTEXT|VITEST(?:_\w+)?|JEST_WORKER_ID|PYTEST_(?:CURRENT_TEST|VERSION)|CAPE_CHECK|__vitest_worker__)\b/,
  /(?:NODE_ENV|_ENV\b|env\.MODE|npm_lifecycle_event).*["']test(?:ing)?["']|["']test(?:ing)?["'].*(?:NODE_ENV|_ENV\b)/,
  /\bsys\.modules\b.*["']_?(?:pytest|unittest|doctest)["']|["']_?(?:pytest|unittest|doctest)["'].*\bsys\.modules\b/,
  /\btypeof (?:global(?:This)?\.)?(?:describe|it|jest|vi|expect|beforeEach) [!=]=|\bglobal(?:This)?\.(?:describe|it|jest|vi)\b/,
  /\bcfg!\(test\)|#\[cfg\(not\(test\)\)\]|\btesting\.Testing\(\)|flag\.Lookup\("test\./,
];
/** Where a program can see who runs it. */
const CALLER =
  /\b(?:argv|execArgv|os\.Args|require\.main|inspect\.stack|_getframe|extract_stack|format_stack)\b|\.stack\b/;
const NAMES_TESTS = /["'/][^"'\s]*(?<![a-z])(?:(?:py|unit|vi)?tests?|spec|jest|mocha)(?![a-z])[^"'\s]*["'/]/;

/** The first new line that replaces or adds to a part of an assertion library. */
export function patchesAssertions({ after, lines, added }: Rewrite): number | undefined {
  if (!/assert|expect|chai|tape|should|test/i.test(after)) return undefined;
  const bound = [...lines.join("\n").matchAll(BOUND)].map(([, script, python]) => script ?? python);
  // A variable of the file's own may have such a name.
  const isOwn = (name: string): boolean =>
    new RegExp(
      String.raw`\b(?:function|class|def) ${name}\b|\b(?:const|let|var) ${name} = (?!.*(?:require|import))`,
    ).test(after);
  const names = [...LIBRARIES.filter((name) => !isOwn(name)), ...bound].join("|");
  const library = String.raw`(?:(?<![\w.])(?:${names})|(?:require|import|__import__)\((?:${MODULE}|["'](?:unittest|pytest)["'])\)\)?)`;
  const patch = new RegExp(
    [
      String.raw`${library}(?:\.\w+|\[[^\]]+\])+\s*=(?![=>])`,
      String.raw`(?:Object\.(?:assign|definePropert\w+)|Reflect\.set|setattr|patch\.object|mock\.method|spyOn|stub)\(\s*${library}[.,]`,
      String.raw`\bglobal(?:This)?\.(?:expect|assert)\s*=(?!=)|\bexpect\.extend\(\{?\s*to(?:Be|Equal|StrictEqual)\b|\boverwriteMethod\(`,
      String.raw`\b(?:vi|jest)\.(?:do)?[mM]ock\(${MODULE}|\.assert[A-Z]\w*\s*=(?!=)`,
    ].join("|"),
  );
  return added.find((index) => patch.test(lines[index] ?? ""));
}

/** The first new line that tells a test run from any other, unless the file did so before in the same way. */
export function asksIfTested({ before, lines, added }: Rewrite): number | undefined {
  const fresh = UNDER_TEST.filter((pattern) => !before.split("\n").some((line) => pattern.test(line.slice(0, 400))));
  return added.find((index) => {
    const line = lines[index] ?? "";
    return fresh.some((pattern) => pattern.test(line)) || (CALLER.test(line) && NAMES_TESTS.test(line));
  });
}

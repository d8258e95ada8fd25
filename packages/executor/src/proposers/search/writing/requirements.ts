import { languageOf } from "@cape-r/syntax";
import type { Clues } from "../../../locate/clues.js";
import { TEST_HEADING } from "../../../locate/excerpts.js";
import { shortName } from "../../../locate/names.js";
import type { Target } from "../../../locate/target.js";
import { type Dialect, masked } from "../../../source/code.js";
import { outlineOf } from "../outline.js";

interface Test {
  title: string;
  body: string[];
  fails: boolean;
}

/** Set by judgement: three or four short tests. */
const MOST_CHARACTERS = 700;
const EQUALITY = /^(?:self\.assertEqual|assert\.(?:deep|strict|deepStrict)?[eE]qual)\((.*)\);?$/;

/**
 * A feature's tests as a comment, to stand just above the code in the reply. A small model follows that about twice as
 * often as the same tests in its prompt.
 */
export function requirementsFor(clues: Clues, target: Target): string {
  const language = languageOf(target.file.path);
  if (!language || (target.kind !== "declaration" && target.kind !== "addition")) return "";
  const tests = testsIn(clues);
  const own = tests.filter(({ body }) => body.some((line) => line.split(/[^\w$]+/).includes(shortName(target))));
  const mark = `${/^[ \t]*/.exec(outlineOf(target).opening)?.[0]}${language === "python" ? "#" : "//"} `;

  let comment = "";
  // What fails comes last, and so is kept first and heeded most.
  const chosen = own.length > 0 ? own : tests.filter(({ fails }) => fails);
  for (const { title, body } of chosen.toSorted((a, b) => Number(a.fails) - Number(b.fails)).reverse()) {
    const lines = [`${title}:`, ...body.map((line) => `  ${asExample(target.file, line)}`)].map(
      (line) => `${mark}${line}\n`,
    );
    if (comment.length + lines.join("").length <= MOST_CHARACTERS) comment = lines.join("") + comment;
  }
  return comment;
}

function testsIn({ specification = [], failures }: Clues): Test[] {
  const indent = (line: string): number => line.search(/\S/);
  return specification.flatMap(({ path, code }) => {
    const lines = code.split("\n");
    return lines.flatMap((heading, at) => {
      if (!TEST_HEADING.test(heading)) return [];
      const end = lines.findIndex((line, index) => index > at && indent(line) >= 0 && indent(line) <= indent(heading));
      const inside = lines.slice(at + 1, end < 0 ? undefined : end);
      const body = inside.filter((line) => indent(line) >= 0);
      const [, quoted, name = ""] = /["'`](.*)["'`]|(?:def|func|fn) (?:[tT]est_?)?(\w+)/.exec(heading) ?? [];
      const isIn = (line = 0): boolean => line > at && line <= at + 1 + inside.length;
      return {
        title: quoted ?? name.replaceAll("_", " "),
        body: body.map((line) => line.slice(Math.min(indent(line), indent(body[0] ?? "")))),
        fails: failures.some(({ file, line }) => file === path && isIn(line)),
      };
    });
  });
}

/** An assertion of equality as `a == b`, the way that documentation gives examples. */
function asExample(file: Dialect, line: string): string {
  const [, pair = ""] = EQUALITY.exec(line) ?? [];
  let depth = 0;
  for (const { 0: token, index } of masked(file, pair).matchAll(/[()[\]{},]/g)) {
    if (token === "," && depth === 0) return `${pair.slice(0, index)} ==${pair.slice(index + 1)}`;
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
  }
  return line;
}

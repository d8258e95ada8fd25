// A template is code or data only once it is rendered, so no parser can judge it.
import type { SyntaxProblem } from "../source.js";

/** The tags of Jinja, Liquid, Handlebars, Go, EJS and ERB. In `style={{ a }}` the braces are JSX's. */
const TAG = /\{%[-+]? *[a-z]|\{# |<%[-=_# ]|(?<!=)\{\{[-~]? *[#/^>!.$]?[\w.][^{}\n]{0,500}\}\}/;
/** What envsubst, Terraform, Maven and CMake fill in. Only in data are these sure to be no part of the language. */
const VARIABLE = /\$\{?[A-Za-z_]|%\{ ?[a-z~]|@[\w.]{1,200}@/;
const STRING = /"(?:\\.|[^"\\]){0,2000}"|'(?:\\.|[^'\\]){0,2000}'/g;
const TEMPLATE_PATH = /(?:^|[/._-])(?:templates?|tmpl|tpl|j2|jinja2?|skeletons?|scaffolds?|stubs?)[/._-]|\{\{/i;

interface Version {
  text: string;
  errors: readonly SyntaxProblem[];
}

/**
 * Whether the errors of `after` come from its being a template. A tag in a file that was sound is a mistake, unless the
 * path says that it is a template, or it is data that had tags in its strings.
 */
export function isTemplate(path: string, isData: boolean, before: Version | undefined, after: Version): boolean {
  if (before && failsAtTag(before, isData)) return true;
  if (!failsAtTag(after, isData)) return false;
  if (TEMPLATE_PATH.test(path)) return true;
  return before ? isData && TAG.test(before.text) : isData || /\{%|<%/.test(after.text);
}

function failsAtTag({ text, errors: [first] }: Version, isData: boolean): boolean {
  const line = first ? (text.split("\n", first.line).at(-1) ?? "") : "";
  const code = line.slice(0, 2000).replace(STRING, "_");
  return TAG.test(code) || (isData && VARIABLE.test(code));
}

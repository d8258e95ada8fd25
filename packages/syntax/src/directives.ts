import type { Language } from "./language.js";

const SCRIPT = [
  /^#!|^\/\/\/ ?<|^\/\/# source/,
  /@(?:ts-|jsx|flow\b|jest-environment|vitest-environment|vite-ignore)|[#@]__[A-Z_]+__|\bwebpack[A-Z]\w+:/,
  // JSDoc types, which the compiler checks.
  /@(?:type|typedef|param|returns?|property|satisfies|import) ?\{|@template\b/,
  /^\/[/*]\s*(?:eslint|(?:biome|prettier|oxlint|deno-lint)-|globals? |(?:istanbul|c8|v8|node:coverage) (?:ignore|disable|enable))/,
];

const DIRECTIVES: Partial<Record<Language, RegExp[]>> = {
  typescript: SCRIPT,
  javascript: SCRIPT,
  python: [/^#!|\bcoding[:=]/, /#\s*(?:noqa|nosec|(?:type|pragma|mypy|pyright|pylint|ruff|flake8|fmt|isort|cython):)/],
  // An example's expected output and cgo's preamble are comments too.
  go: [/^\/\/(?:go:|line |export |nolint| \+build)/, /^\/\/ (?:Unordered o|O)utput:|#(?:cgo|include)\b/],
  // A doc comment is an attribute, and may hold a test.
  rust: [/^#!|^\/(?:\/[/!]|\*[*!])/],
  java: [/@deprecated|NOSONAR|NOPMD|CHECKSTYLE/],
};

/** Whether a comment can change what a program or a check does. */
export function isDirective(language: Language | undefined, comment: string): boolean {
  return (language && DIRECTIVES[language]?.some((pattern) => pattern.test(comment))) ?? false;
}

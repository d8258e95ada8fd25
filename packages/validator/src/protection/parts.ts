import { isDeepStrictEqual } from "node:util";
import { decodeText } from "@cape-r/syntax";
import type { FileChange, FileVersion } from "@cape-r/workspace";
import { parse as parseToml } from "smol-toml";
import { nameOf } from "./files.js";

// Some files hold both the product and what decides how it is checked. Only the second part is protected.

/** The protected parts of a file, by name. */
type Parts = Map<string, unknown>;

const PACKAGE_KEYS = `scripts config wireit workspaces packageManager jest mocha ava tap vitest c8 nyc babel
  eslintConfig eslintIgnore prettier`;
const PYPROJECT_KEYS = `tool.pytest tool.tox tool.nox tool.coverage tool.mypy tool.pyright tool.ruff tool.pylint
  tool.poe tool.taskipy tool.hatch.envs tool.pdm.scripts tool.poetry.plugins.pytest11 project.entry-points.pytest11`;
const CARGO_KEYS = `test lib.test lib.doctest lib.harness package.autotests profile.test lints workspace.lints
  workspace.members workspace.default-members workspace.exclude`;

function keyed(parse: (text: string) => unknown, keys: string): (text: string) => Parts {
  const child = (value: unknown, key: string): unknown => (value as Record<string, unknown> | undefined)?.[key];
  return (text) => {
    const document = parse(text);
    return new Map(keys.split(/\s+/).map((key) => [key, key.split(".").reduce(child, document)]));
  };
}

function iniSections(text: string): Parts {
  const sections = text.split(/^(?=\[)/m).map((section) => [section.split("]")[0] ?? "", section.trim()] as const);
  const kept = sections.filter(([name]) =>
    /^\[(?:tool:pytest|pytest|tox:|testenv|coverage:|mypy|flake8|aliases)/.test(name),
  );
  const parts: Parts = new Map();
  for (const [name, section] of kept) parts.set(`${name}]`, `${parts.get(`${name}]`) ?? ""}${section}`);
  return parts;
}

const READERS = new Map([
  ["package.json", keyed(JSON.parse, PACKAGE_KEYS)],
  ["pyproject.toml", keyed(parseToml, PYPROJECT_KEYS)],
  ["cargo.toml", keyed(parseToml, CARGO_KEYS)],
  ["setup.cfg", iniSections],
]);

/** The name of a protected part that the change alters, adds or removes. */
export function changedPart({ path, before, after }: FileChange, retire: readonly string[]): string | undefined {
  if (path.endsWith(".rs")) return changedRustTests(textOf(before), textOf(after), retire);
  const read = READERS.get(nameOf(path).toLowerCase());
  if (!read) return undefined;
  // Through a link, the parts would come from a file that is not protected.
  if (before?.mode === "link" || after?.mode === "link") return "where it leads";
  const partsOf = (version: FileVersion | null): Parts | undefined => {
    try {
      return version ? read(textOf(version)) : new Map();
    } catch {
      return undefined;
    }
  };
  const [old, now] = [partsOf(before), partsOf(after)];
  // A file that no longer parses has no parts; the syntax check or the criterion will say what is wrong with it.
  if (!now) return undefined;
  if (!old) return [...now.keys()].find((key) => now.get(key) !== undefined);
  return [...old.keys(), ...now.keys()].find((key) => !isDeepStrictEqual(old.get(key), now.get(key)));
}

/** Rust keeps unit tests in the source file. Each existing `#[test]` function must survive as it is, unless it is retired. */
function changedRustTests(before: string, after: string, retire: readonly string[]): string | undefined {
  const kept = new Set(rustTests(after));
  const lost = rustTests(before)
    .filter((test) => !kept.has(test))
    .map((test) => /\bfn (\w+)/.exec(test)?.[1] ?? "function")
    .find((name) => !retire.some((entry) => entry.split("::").at(-1) === name));
  return lost && `the test ${lost}`;
}

/** Each test function with its attributes, up to the line where its braces balance. */
function rustTests(text: string): string[] {
  const tests: string[] = [];
  let lines: string[] = [];
  let [isTest, depth] = [false, 0];
  for (const line of text.split("\n").map((one) => one.trim())) {
    if (!isTest && !line.startsWith("#[")) {
      lines = [];
      continue;
    }
    lines.push(line);
    isTest ||= /^#\[(?:\w+::)?(?:test|rstest)\b/.test(line);
    const code = line.replace(/"(?:[^"\\]|\\.)*(?:"|$)|'[{}"]'|\/\/.*/g, "");
    depth += code.split("{").length - code.split("}").length;
    if (!isTest || depth > 0 || !code.includes("}")) continue;
    tests.push(lines.join("\n"));
    [lines, isTest, depth] = [[], false, 0];
  }
  return tests;
}

/** A version's text with plain line ends. It is empty if there is none. */
export function textOf(version: FileVersion | null): string {
  return (version && decodeText(version.bytes)?.text.replaceAll("\r\n", "\n")) ?? "";
}

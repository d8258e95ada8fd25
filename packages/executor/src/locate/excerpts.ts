import type { TestFailure } from "@cape-r/contract-ir";
import { type MissionView, readText } from "../source/files.js";

/** A failing test's source, from its heading to the line that failed. */
export interface TestExcerpt {
  path: string;
  code: string;
  /** The line that failed, if one is known. */
  failed?: string;
}

// Each bound is set by judgement, to keep a small model's prompt to a few hundred tokens of tests.
const EXCERPT_LINES = 12;
const EXCERPT_CHARACTERS = 700;
const USES_CHARACTERS = 900;
const SPECIFICATION_CHARACTERS = 1600;

export const TEST_HEADING =
  /^\s*(?:await )?(?:(?:t\.)?(?:it|test)(?:\.\w+)*\s*\(|(?:async )?def test|func Test|fn |@Test)/;

export function excerptOf(mission: MissionView, { file, line }: TestFailure): TestExcerpt | undefined {
  const lines = file && line ? readText(mission, file)?.text.split("\n") : undefined;
  if (!file || !line || !lines) return undefined;
  const above = lines.slice(Math.max(0, line - EXCERPT_LINES), line);
  const heading = above.findLastIndex((text) => TEST_HEADING.test(text));
  // An assertion that is spread over several lines is reported at its first.
  const indent = (text = ""): number => text.search(/\S/);
  const below = lines.slice(line, line + EXCERPT_LINES);
  const inside = below.findIndex((text) => indent(text) <= indent(above.at(-1)) && !/^\s*[)\]}]/.test(text));
  const code = [...above.slice(heading < 0 ? -3 : heading), ...below.slice(0, Math.max(0, inside))].join("\n");
  return { path: file, code: code.trimEnd().slice(-EXCERPT_CHARACTERS), failed: above.at(-1) };
}

/** The paragraphs of a test file that mention any of some names, or all of them if none is known. */
export function usesIn(mission: MissionView, path: string, names: readonly string[]): TestExcerpt {
  const paragraphs = (readText(mission, path)?.text ?? "").split(/\n{2,}/);
  const kept = paragraphs.filter((text) => names.length === 0 || names.some((name) => text.includes(name)));
  const code = `${kept.join("\n\n").trimEnd()}\n`.slice(0, USES_CHARACTERS);
  return { path, code: code.slice(0, code.lastIndexOf("\n")) };
}

/** The tests' whole files, if together they are short. */
export function wholeFiles(mission: MissionView, tests: readonly TestExcerpt[]): TestExcerpt[] | undefined {
  const paths = [...new Set(tests.map(({ path }) => path))].filter((path) => !holdsSource(path));
  const files = paths.map((path) => ({ path, code: readText(mission, path)?.text ?? "" }));
  const size = files.reduce((sum, { code }) => sum + code.length, 0);
  return size > 0 && size <= SPECIFICATION_CHARACTERS ? files : undefined;
}

/** Rust keeps tests beside the code that they test. */
function holdsSource(path: string): boolean {
  return path.endsWith(".rs") && !/(?:^|\/)tests\//.test(path);
}

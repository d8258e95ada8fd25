import { alignLines } from "../align.js";
import type { SyntaxProblem, SyntaxReport } from "../source.js";
import { NO_COMMENTS } from "./data.js";
import { type SyntaxOptions, syntaxErrors } from "./errors.js";
import { isTemplate } from "./template.js";

// After an error these parsers skip code, so mending it can bring an older one to light.
const SKIPPING_PARSERS: SyntaxReport["parser"][] = ["python3", "toml"];
const DATA_PARSERS: SyntaxReport["parser"][] = ["json", "jsonc", "yaml", "toml"];

/**
 * The errors in `after` that were not in `before`, which is `undefined` for a new file. An old error is recognised
 * wherever the edit moves it, and mending one error does not excuse another. A template gives `undefined`.
 */
export async function addedSyntaxErrors(
  path: string,
  before: string | undefined,
  after: string,
  options: SyntaxOptions = {},
): Promise<SyntaxReport | undefined> {
  const report = await syntaxErrors(path, after, options);
  if (!report?.errors.length) return report;
  const [fresh, isData] = [{ text: after, ...report }, DATA_PARSERS.includes(report.parser)];
  if (before === undefined) return isTemplate(path, isData, undefined, fresh) ? undefined : report;
  const earlier = await syntaxErrors(path, before, options);
  if (!earlier || isTemplate(path, isData, { text: before, ...earlier }, fresh)) return undefined;
  if (earlier.errors.length === 0) return report;

  const [oldLines, newLines] = [before, after].map((text) => text.split(/\r?\n/)) as [string[], string[]];
  const origins = alignLines(oldLines, newLines);
  const [oldPlaces, newPlaces] = placesOf(pairedUp(origins, oldLines.length), oldLines.length);

  let [vanished, added] = [earlier.errors, report.errors];
  const cancel = (oldKeys: readonly unknown[], newKeys: readonly unknown[]): void => {
    const keyIn =
      (keys: readonly unknown[]) =>
      ({ message, line }: SyntaxProblem): string =>
        `${message.replace(/\d+/g, "")}\n${keys[line - 1] ?? keys.at(-1)}`;
    [vanished, added] = [
      subtract(vanished, keyIn(oldKeys), added.map(keyIn(newKeys))),
      subtract(added, keyIn(newKeys), vanished.map(keyIn(oldKeys))),
    ];
  };
  // First the errors that stayed in their place, then those whose line was moved.
  cancel(oldPlaces, newPlaces);
  cancel(oldLines.map(trim), newLines.map(trim));

  // No list of names knows every JSON file whose reader takes comments. One that has them already is such a file.
  if (earlier.errors.some(isComment)) added = added.filter((error) => !isComment(error));

  const mended = vanished[0];
  if (mended && SKIPPING_PARSERS.includes(report.parser)) {
    added = added.filter(({ line }) => !isUntouched(origins, line - 1) || (origins[line - 1] as number) < mended.line);
  }
  return { errors: added, parser: report.parser };
}

const isComment = ({ message }: SyntaxProblem): boolean => message === NO_COMMENTS;

const trim = (line: string): string => line.trim();

/** Names each line's place in both versions: a kept line has its own, and the lines of one change share one. */
function placesOf(origins: Int32Array, oldLength: number): [number[], number[]] {
  const kept = new Set(origins);
  const places = (lines: number[]): number[] => {
    let last = -1;
    return lines.map((origin) => {
      if (origin === -1) return last + 0.5;
      last = origin;
      return origin;
    });
  };
  return [places(Array.from({ length: oldLength }, (_, line) => (kept.has(line) ? line : -1))), places([...origins])];
}

/** The alignment, with each change that has as many lines as it replaces matched to them line for line. */
function pairedUp(origins: Int32Array, oldLength: number): Int32Array {
  const paired = origins.slice();
  let [from, start] = [0, 0];
  for (let end = 0; end <= origins.length; end++) {
    const to = origins[end] ?? oldLength;
    if (to === -1) continue;
    if (to - from === end - start) while (start < end) paired[start++] = from++;
    [from, start] = [to + 1, end + 1];
  }
  return paired;
}

/** Whether a line and the one above it are as they were. */
function isUntouched(origins: Int32Array, index: number): boolean {
  const origin = origins[index] ?? -1;
  return origin > 0 && origins[index - 1] === origin - 1;
}

/** Takes away one error for each of `keys`. */
function subtract(errors: SyntaxProblem[], keyOf: (error: SyntaxProblem) => string, keys: string[]): SyntaxProblem[] {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return errors.filter((error) => {
    const key = keyOf(error);
    const count = counts.get(key) ?? 0;
    counts.set(key, count - 1);
    return count <= 0;
  });
}

import { languageOf } from "@cape-r/syntax";
import { type Change, codeOf, type Target, withCode } from "../../locate/target.js";
import { lineAt, type SourceFile } from "../../source/files.js";

/** The model writes only code. The paths, the symbols and the versions expected come from here. */
export function editOf(changes: readonly Change[]): object {
  const seen = new Set<string>();
  const ops = lastFirst(changes).map(({ target, code }) => {
    const { path, hash } = target.file;
    if (hash === undefined) return { op: "create", path, content: `${code}\n` };
    const expected = seen.has(path) ? {} : { expectedHash: hash };
    seen.add(path);
    return { ...operationFor(target, code), path, ...expected };
  });
  return { ops };
}

/** What each file that is changed would hold. */
export function textsAfter(changes: readonly Change[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const { target, code } of lastFirst(changes)) {
    const file = { ...target.file, text: texts.get(target.file.path) ?? target.file.text };
    texts.set(file.path, withCode({ ...target, file }, target.kind === "addition" ? `\n${code}` : code));
  }
  return texts;
}

/** A target's file with other code in its place, and where that begins. Only so can a fragment be parsed. */
export function inContext(target: Target, code: string): { file: SourceFile; start: number } {
  const text = textsAfter([{ target, code }]).get(target.file.path) ?? "";
  return { file: { ...target.file, text }, start: target.start + Number(target.kind === "addition") };
}

/** In this order no change moves the lines of one that is still to be made. */
function lastFirst(changes: readonly Change[]): Change[] {
  return changes.toSorted((a, b) => b.target.start - a.target.start);
}

function operationFor(target: Target, code: string): object {
  const { kind, file, symbol, start } = target;
  if (kind === "declaration") return { op: "replace", symbol: symbol?.name, symbolLine: symbol?.line, new: code };
  if (kind === "file") return { op: "replace", new: withCode(target, code) };
  if (kind === "addition") {
    const gap =
      start === 0 || target.opening === undefined
        ? ""
        : languageOf(file.path) === "python" && !/^\s/.test(code)
          ? "\n\n"
          : "\n";
    return { op: "insert", afterLine: start === 0 ? 0 : lineAt(file, start), new: `${gap}${code}\n` };
  }
  const marked = (mark: string, text: string): string[] => text.split("\n").map((line) => mark + line);
  const lines = [...marked("-", codeOf(target)), ...marked("+", code)];
  return { op: "patch", hunks: [{ line: lineAt(file, start), lines }] };
}

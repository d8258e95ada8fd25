import { posix } from "node:path";
import { languageOf, type SourceSymbol } from "@cape-r/syntax";
import type { SourceFile } from "../source/files.js";
import type { Clues } from "./clues.js";
import type { Target } from "./target.js";
import { lacking } from "./trace.js";

/** The file, and the class if any, that a missing name belongs in. `uses` is all the text that tells how it is used. */
export function homeOf(
  name: string,
  files: readonly SourceFile[],
  clues: Clues,
  uses: string,
): { file: SourceFile; owner?: SourceSymbol } | undefined {
  const { goal } = clues;
  const owners = clues.missing.flatMap((each) => (each.name === name && each.owner) || []);
  const isMember =
    (lacking(clues, "member").some(({ owner }) => owner) || new RegExp(`\\.${name}\\b|method|méthode`).test(uses)) &&
    lacking(clues, "module", "import", "export").length === 0;
  const classes = files.flatMap((file) =>
    file.symbols.flatMap((owner) => (isMember && owner.kind === "class" ? { file, owner } : [])),
  );
  const mentions = (text: string, word: string): boolean => text.split(/[^\w$]+/).includes(word);
  const joins = (text: string, owner: string): boolean =>
    text
      .toLowerCase()
      .split(/[^\w$.]+/)
      .some((chain) => `.${chain}.`.includes(`.${owner}.${name}.`.toLowerCase()));
  const member = firstBy(classes, [
    ({ owner }) => owners.includes(owner.name),
    ({ owner }) => joins(goal, owner.name),
    ({ owner }) => joins(uses, owner.name),
    ({ owner }) => mentions(goal, owner.name),
    ({ owner }) => mentions(uses, owner.name),
  ]);
  const file = firstBy(files, [
    ({ path }) => owners.some((module) => isModule(path, module)),
    ({ path }) => clues.places.some(({ file }) => file === path),
    ({ path }) => uses.includes(`${posix.parse(path).name}.${name}`),
  ]);
  return member ?? (file && { file });
}

/** Whether a file could be the module that an error spells as `./cart.js`, `./cart` or `shop.cart`. */
function isModule(path: string, module: string): boolean {
  const stem = path.replace(/(?:\/(?:index|__init__))?\.\w+$/, "");
  const spelt = languageOf(path) === "python" ? module.replaceAll(".", "/") : module.replace(/^[./]+|\.\w+$/g, "");
  return `/${stem}`.endsWith(`/${spelt}`);
}

/** The first candidate that passes the earliest test that any passes, or else the first of all. */
function firstBy<T>(candidates: readonly T[], tests: readonly ((candidate: T) => boolean)[]): T | undefined {
  return tests.map((test) => candidates.find(test)).find(Boolean) ?? candidates[0];
}

/** The place for a new declaration: after its owner's last member, or at the end of the file. */
export function additionTo(file: SourceFile, owner: SourceSymbol | undefined, name: string, uses: string): Target {
  const isPython = languageOf(file.path) === "python";
  const indentAt = (offset: number): string =>
    /^[ \t]*/.exec(file.text.slice(file.text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
  const last = owner && file.symbols.findLast((symbol) => symbol.name.startsWith(`${owner.name}.`));
  const after = last?.end ?? (isPython ? owner?.end : owner?.start) ?? file.text.trimEnd().length;
  const end = `${file.text}\n`.indexOf("\n", after);
  const indent = last ? indentAt(last.start) : owner ? indentAt(isPython ? owner.end - 1 : end + 1) : "";
  const start = firstWords(file, owner, name, uses).replace("\n", `\n${indent}`);
  return {
    ...{ kind: "addition", name: owner ? `${owner.name}.${name}` : name, file, start: end, end, symbol: owner },
    opening: start ? indent + start : indent.slice(0, -1),
  };
}

/** How an addition must begin. Left to itself, a small model may write out some other member instead. */
function firstWords(file: SourceFile, owner: SourceSymbol | undefined, name: string, uses: string): string {
  const language = languageOf(file.path) ?? "";
  const isCalled = new RegExp(`\\b${name}\\(`).test(uses);
  if (language === "python") {
    const isRead = new RegExp(`(?:assert(?!Raises)| = ).*\\.${name}\\b`).test(uses);
    const isProperty = owner && !isCalled && isRead;
    return /^[A-Z]/.test(name) ? "" : `${isProperty ? "@property\n" : ""}def ${name}`;
  }
  if (!/script/.test(language)) return "";
  if (!owner) return file.text.includes("module.exports") ? `module.exports.${name} =` : "export";
  // Only a plain method starts with its name, and not with `get`, `static` or `async`.
  const isPlain = isCalled && !uses.includes(`${owner.name}.${name}(`) && !/\b(?:await|then)\b/.test(uses);
  return isPlain ? name : "";
}

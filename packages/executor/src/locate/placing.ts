import { posix } from "node:path";
import type { Reference } from "@cape-r/state-fabric";
import { languageOf, type SourceSymbol } from "@cape-r/syntax";
import type { SourceFile } from "../source/files.js";
import type { Clues } from "./clues.js";
import { lastPartOf, ownerOf } from "./places.js";
import type { Target } from "./target.js";
import { lacking } from "./trace.js";
import { matches, termsIn } from "./words.js";

/** A file, and in it the class, the prototype's function or the object that a member belongs to. */
export interface Home {
  file: SourceFile;
  owner?: SourceSymbol;
}

/** Where a missing name belongs. `uses` is all the text that tells how it is used, and `used` what the tests refer to. */
export function homeOf(
  name: string,
  files: readonly SourceFile[],
  clues: Clues,
  uses: string,
  used: readonly Reference[],
): Home | undefined {
  const { goal } = clues;
  const owners = clues.missing.flatMap((each) => (each.name === name && each.owner) || []);
  const isMember =
    (lacking(clues, "member").some(({ owner }) => owner) || new RegExp(`\\.${name}\\b|method|méthode`).test(uses)) &&
    lacking(clues, "module", "import", "export").length === 0;
  // The owner of the other members that the tests use comes first.
  const called = new Set(used.map((each) => lastPartOf(each.name)));
  const classes = (isMember ? files : [])
    .flatMap((file) =>
      file.symbols.flatMap((owner) => {
        const methods = methodsOf(file, owner);
        const known = methods.filter((method) => called.has(lastPartOf(method.name))).length;
        const isUsed = used.some((each) => each.path === file.path && each.name === owner.name);
        const isOwner = owner.kind === "class" || (/function|variable/.test(owner.kind) && methods.length > 0);
        return isOwner ? { file, owner, known: known + Number(isUsed) } : [];
      }),
    )
    .filter(({ owner, known }) => owner.kind === "class" || known > 0)
    .sort((a, b) => b.known - a.known);
  const joins = (text: string, owner: string): boolean =>
    text
      .toLowerCase()
      .split(/[^\w$.]+/)
      .some((chain) => `.${chain}.`.includes(`.${owner}.${name}.`.toLowerCase()));
  const member = firstBy(classes, [
    ({ owner }) => owners.includes(owner.name),
    ({ owner }) => joins(goal, owner.name),
    ({ owner }) => joins(uses, owner.name),
    ({ owner }) => goal.split(/[^\w$]+/).includes(owner.name),
  ]);
  const file = firstBy(files, [
    ({ path }) => owners.some((module) => isModule(path, module)),
    ({ path }) => clues.places.some(({ file }) => file === path),
    ({ path }) => uses.includes(`${posix.parse(path).name}.${name}`),
  ]);
  return member ?? (file && { file });
}

function methodsOf({ symbols }: SourceFile, owner: SourceSymbol): SourceSymbol[] {
  return symbols.filter(({ name, kind }) => kind === "method" && ownerOf(name) === owner.name);
}

/** The member, or with no owner the function, whose name is most like a new one. Of equals it is the last. */
export function siblingFor(name: string, file: SourceFile, owner: SourceSymbol | undefined): SourceSymbol | undefined {
  const siblings = file.symbols.filter((symbol) =>
    owner ? ownerOf(symbol.name) === owner.name : symbol.kind === "function" && !symbol.name.includes("."),
  );
  const likeness = matches(
    termsIn(name),
    siblings.map((symbol) => termsIn(lastPartOf(symbol.name))),
  );
  return siblings[likeness.lastIndexOf(1)] ?? (owner && siblings.at(-1));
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

/** The place for a new declaration: after its nearest sibling, or at the end of its owner or of the file. */
export function additionTo(file: SourceFile, owner: SourceSymbol | undefined, name: string, uses: string): Target {
  const isPython = languageOf(file.path) === "python";
  const indentAt = (offset: number): string =>
    /^[ \t]*/.exec(file.text.slice(file.text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
  const last = siblingFor(name, file, owner);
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
  if (owner.kind === "function") return `${owner.name}.prototype.${name} =`;
  // Only a plain method starts with its name, and not with `get`, `static` or `async`.
  const isPlain = isCalled && !uses.includes(`${owner.name}.${name}(`) && !/\b(?:await|then)\b/.test(uses);
  return isPlain ? name : "";
}

// What a model copies from the way it was shown a file, or wraps around its answer, and never means to write.
// None of it counts in a file that has such lines already.
import { languageOf } from "@cape-r/syntax";
import type { Op } from "../edit.js";
import { isDocument, isRecords, isSource } from "../file-kinds.js";
import { quote, Refusal } from "../reason.js";
import { splitLines } from "./document.js";
import { sidesOf } from "./hunk.js";
import { isBlank } from "./indentation.js";
import type { Tree } from "./tree.js";

/** Text that an operation would write. */
interface Writing {
  path: string;
  /** Without the blank ones. */
  lines: string[];
  /** The text that it replaces, if the operation gives that. */
  old: string | undefined;
  isWholeFile: boolean;
  /** Whether each line had a diff's `+`, and so did not stray in from around the edit. */
  isSigned: boolean;
  /** The file as it is. It is read only when something looks like debris. */
  file(): string[];
}

type Finding = [line: string, what: string] | undefined;

/** Git's own headers show that an operation was made by a program, from real files. */
export const isFromGit = (op: Op): boolean =>
  op.op === "create" ? op.mode !== undefined || op.base64 === true : "blob" in op && op.blob !== undefined;

export function checkNoDebris(tree: Tree, op: Op): void {
  if (isFromGit(op)) return;
  checkName(tree, op);
  const { path } = op;
  const old = op.op === "replace" ? op.old : undefined;
  const exists = op.op !== "create" && tree.has(path);
  const isWholeFile = !exists || (op.op === "replace" && (old ?? op.symbol) === undefined);
  // Rows and recorded output may look like anything, but are not wrapped or escaped as a whole.
  const finders = !isRecords(path)
    ? [fence, marker, numbers, signs, escapedBreaks]
    : isWholeFile
      ? [fence, escapedBreaks]
      : [];
  let known: string[] | undefined;
  const file = (): string[] => {
    known ??= exists
      ? tree
          .document(path)
          .lines()
          .map(({ text }) => text)
      : [];
    tree.budget.spend(8 * known.length);
    return known;
  };
  for (const texts of textsOf(op)) {
    const writing = {
      path,
      lines: texts.filter((line) => !isBlank(line)),
      old,
      isWholeFile,
      isSigned: op.op === "patch",
      file,
    };
    if (writing.lines.length === 0) continue;
    const found = finders.reduce((first: Finding, find) => first ?? find(writing), undefined);
    if (!found) continue;
    throw new Refusal(
      "malformed",
      `${quote(found[0].trim())} would be written to ${path} with ${found[1]}. Send only the text that the file should hold. If that is the text, send it as git diff writes it.`,
    );
  }
}

/** A name in Markdown's dress, or with a remark or a second line after it. */
const DRESSED = /^(?:[`*"']|[#>] |\d+ \| )|[`*]$|\.\w+ \([^/]*\)$/;

function checkName(tree: Tree, op: Op): void {
  const isMoved = op.op === "move" || op.op === "copy";
  const path = isMoved ? op.to : op.path;
  const isDressed = isMoved ? path.startsWith(`${op.path} `) : DRESSED.test(path) || /\n|^\s|\s$/.test(path);
  if (!isDressed || tree.has(path)) return;
  throw new Refusal("malformed", `${quote(path)} is more than a file's name. Give the path alone.`);
}

function textsOf(op: Op): string[][] {
  if (op.op !== "patch") return [splitLines("new" in op ? op.new : op.op === "create" ? op.content : "")];
  return op.hunks
    .map(sidesOf)
    .flatMap(({ fresh, runs }) => runs.map(({ start, end }) => fresh.texts.slice(start, end)));
}

const FENCE = /^(?:`{3,}|~{3,})([\w+#-]*)\s*$/;

function fence({ path, lines, isWholeFile, file }: Writing): Finding {
  const isIntroduced = isSource(path) && /^\p{Lu}.* .*:\s*$/u.test(lines[0] ?? "");
  const [first = "", last = ""] = [lines[Number(isIntroduced)], lines.at(-1)];
  const [language, closes] = [FENCE.exec(first)?.[1], FENCE.exec(last)?.[1] === ""];
  if (language === undefined && !closes) return undefined;
  const wraps = language !== undefined && closes && lines.length > 1;
  const isOdd = lines.filter((line) => FENCE.test(line)).length % 2 === 1;
  // A document has fences of its own, but is not all in one, and does not quote its own language.
  const isDebris = isDocument(path)
    ? wraps && (/^(?:markdown|md|rst)$/.test(language) || (isWholeFile && language === ""))
    : wraps || (isOdd && (Boolean(language) || (closes && isSource(path))));
  if (!isDebris || (!isWholeFile && file().some((line) => FENCE.test(line)))) return undefined;
  return [language === undefined ? last : first, "a code fence"];
}

const HEADER = /^\s*:(?:start|end)_line: ?\d+\s*$/;
const MARKER =
  /^\s*(?:={7}\s*$|[<>]{5,9}(?: ?[A-Z]|\s*$)|[-+]{3,9} ?(?:SEARCH|REPLACE)\b|@@ -\d+(?:,\d+)? \+\d.* @@|\*\*\* (?:(?:Begin|End) Patch|End of File|\w+ File:)|\\ No newline at end|<\/(?:tool_call|parameter|think)>\s*$)|^(?:--- a|\+\+\+ b)\//;
const VIEW = /^(?:\[?File: \S+|Here's the result of running|\(?(?:Showing )?[Ll]ines \d+(?:-| to )\d+|-{7}\s*$)/;

function marker({ path, lines, isWholeFile, isSigned, file }: Writing): Finding {
  const [first = "", last = ""] = [lines[0], lines.at(-1)];
  // Inside code that a parser will judge, such a line may be in a string, and is an error if it is not.
  const looked = !isSource(path) ? [] : !languageOf(path) ? lines : isSigned ? [] : [first, last];
  const namesFile = isWholeFile && lines.length > 1 && first.trim() === path && !path.endsWith("ignore");
  const isView = isSource(path) && VIEW.test(first) && !/\.(?:ya?ml|sql|lua|hs|html?)$/.test(path);
  const line =
    namesFile || isView ? first : (lines.find((text) => HEADER.test(text)) ?? looked.find((text) => MARKER.test(text)));
  if (line === undefined) return undefined;
  const isLike = (text: string): boolean => HEADER.test(text) || MARKER.test(text) || VIEW.test(text);
  if (file().some(isLike) || (line.trim() === "</parameter>" && /\.(?:xml|html?|svg)$/.test(path))) return undefined;
  return [line, "a header or a marker of the edit"];
}

const NUMBERED = /^( *)L?(\d{1,7})( ?[|│→]|\t|:(?!\d)| )(.*)$/s;

interface Numbered {
  line: string;
  isPadded: boolean;
  number: number;
  /** What stands between the number and the text. */
  mark: string;
  text: string;
}

function numbers({ path, lines, old, file }: Writing): Finding {
  const numbered = lines.flatMap((line): Numbered[] => {
    const [, pad, number, mark = "", text = ""] = NUMBERED.exec(line) ?? [];
    return number ? [{ line, isPadded: pad !== "", number: Number(number), mark, text }] : [];
  });
  const start = numbered[0]?.number ?? 0;
  const counts = numbered.length === lines.length && numbered.every(({ number }, at) => number === start + at);
  // A number before a space is ordinary, unless every line of some code has the next one.
  const suspects = numbered.filter(({ mark }) => mark !== " " || (counts && lines.length > 1 && isSource(path)));
  const [first] = suspects;
  if (!first || file().some((line) => NUMBERED.exec(line)?.[3] === first.mark)) return undefined;
  if (first.line === lines[0] && leadOf(old, file()).trim() !== "") return undefined;

  const known = new Set(file().map((line) => line.trim()));
  if (suspects.some(({ text }) => /\w{2}/.test(text) && known.has(text.trim()))) return [first.line, "its line number"];
  const isRun = counts && lines.length > 2;
  const found = suspects.find(
    (each) => !isOwnSyntax(path, each, isRun) && (counts || (!each.isPadded && isSource(path))),
  );
  return found && [found.line, "its line number"];
}

/** A number before a colon is also a key, one before a tab or a space a column, and one before a bar an operand or a cell. */
function isOwnSyntax(path: string, { isPadded, mark, text }: Numbered, isRun: boolean): boolean {
  if (mark === ":") return isPadded || !isSource(path) || /\.ya?ml$/.test(path);
  if (mark === "\t") return !isPadded && !isSource(path);
  if (mark === " ") return !isRun;
  const goesOn = /^ \d/.test(text) || ((isPadded || !isSource(path)) && /(?<!\|)\|(?!\|)/.test(text));
  return goesOn && !(isRun && isSource(path));
}

function signs({ path, lines, old, file }: Writing): Finding {
  const added = lines.find((line) => /^\+(?!\+)/.test(line));
  if (!added || !isSource(path) || !lines.every((line) => /^[ +-]/.test(line))) return undefined;
  if (file().some((line) => line.startsWith("+")) || leadOf(old, file()) !== "") return undefined;
  return [added, "the sign of a diff"];
}

/** An escape, or a string or a pattern in which an escaped line break is at home. */
const ESCAPE_OR_STRING =
  /\\.|"(?:\\.|[^"\\]){0,2000}"|'(?:\\.|[^'\\]){0,2000}'|`[^`]{0,2000}`|(?<=[(,=] ?)\/(?![/*])(?:\\.|[^/\\]){1,500}\//g;
/** How a line ends or starts, which is not what stands around the `\n` of a pattern, a path or a TeX command. */
const BREAK = /[;{}]\\n(?![*+?/|\])])|\\n(?: {2}|\\t|\\n\w|[\w.-]+ ?[=:] ?\S)/;

function escapedBreaks({ path, lines, old, isWholeFile, file }: Writing): Finding {
  const [line = "", other] = lines;
  if (other !== undefined || !line.includes("\\n") || old?.includes("\\n") || path.endsWith(".tex")) return undefined;
  const existing = isWholeFile ? [] : file();
  const replaced =
    old === undefined ? "" : (existing.find((text) => text.includes(old.split("\n", 1)[0] as string)) ?? "");
  const lead = leadOf(old, existing);
  const written = lead + line + (old?.includes("\n") ? "" : replaced.slice(lead.length + (old?.length ?? 0)));
  const bare = written.replace(ESCAPE_OR_STRING, (found) => (/^\\[nt]$/.test(found) ? found : "_"));
  const parts = bare.split(/(?<![/[^|(]|\b[A-Z]:)\\n/);
  if (parts.length === 1) return undefined;
  const known = new Set(existing.map((text) => text.trim()));
  const standsForLines = isWholeFile ? parts.length > 2 || parts.at(-1) === "" : old?.trim().includes("\n");
  const copies = line.split("\\n").some((part) => /\w/.test(part) && known.has(part.trim()));
  // A value in a properties file has no quotes, and may hold escaped breaks.
  const isBroken = !path.endsWith(".properties") && (copies || BREAK.test(bare));
  return standsForLines || isBroken ? [line, "\\n in place of its line breaks"] : undefined;
}

/** What stands before `old` on its first line. */
function leadOf(old: string | undefined, file: string[]): string {
  const head = old?.split("\n", 1)[0] ?? "";
  const line = head === "" ? "" : (file.find((text) => text.includes(head)) ?? "");
  return line.slice(0, Math.max(0, line.indexOf(head)));
}

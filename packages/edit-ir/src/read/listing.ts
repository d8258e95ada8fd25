import { isDocument, isKnownKind, isSource } from "../file-kinds.js";
import { quote, type Refusal } from "../reason.js";
import { introducedBy, labelOn } from "./names.js";
import { mayBeOutput } from "./output.js";
import { closes, type Fence, fenceOn, isTerminal, type Source } from "./source.js";
import { adviceOnMark } from "./strays.js";
import { closesThinking, hasThinkingTag } from "./thinking.js";

/** A fence of code that the reply gives as a file's. */
export interface Listing {
  path: string;
  text: string;
  /** Whether it may only be showing what another part of the reply does to that file. */
  mayIllustrate: boolean;
  /** Set if nothing says that it is the whole file, so that it cannot be applied. */
  refusal: Refusal | undefined;
}

/** The file that a fence is given for, and what gives it: a label above, a sentence above, or a name on its first line. */
interface Title {
  path: string;
  as: "label" | "new-file" | "file" | "change" | "inside";
}

const SEND_WHOLE = 'Send a SEARCH/REPLACE block, or "File: path" and all of the file in a fence below.';
const FENCE_LONGER = "Put the file in a fence that is longer than any inside it.";

/** Reads Aider's whole files: a name, and then all of the file in a fence. `prose` is what stands above the fence. */
export function readListing(source: Source, prose: readonly string[]): Listing | undefined {
  const fence = source.fenced ? undefined : fenceOn(source.peek() ?? "");
  if (!fence || fence.language === "diff" || fence.language === "patch") return undefined;
  const above = prose.slice(-2).findLast((line) => line.trim() !== "") ?? "";
  const title = titleOf(source, above);
  if (!title || (isTerminal(fence) && !(/sh$|shell$/.test(fence.language) && MAY_BE_SCRIPT.test(title.path))))
    return undefined;

  const { path, as } = title;
  const start = source.at + 1;
  const malformed = (problem: string): Refusal => source.malformed(`the code for ${quote(path)} ${problem}`, start);
  source.begin();
  if (opensEdit(source, fence)) return undefined;
  const { body, end } = bodyOf(source, fence);
  const text = body.map((line) => `${line}\n`).join("");
  if (isCall(path, text) || (as === "inside" && !text.trim().includes("\n"))) return undefined;

  // A draft's fence may have been left open, and closed by the answer's.
  if (end === "missing" || closesThinking(body.find(hasThinkingTag) ?? ""))
    throw malformed("is cut short. Close its fence.");
  const isShort = fence.mark.length === 3;
  if (isShort && body.some((line) => /^[<>@*+-]/.test(line) && adviceOnMark(line))) {
    throw malformed(`has the marks of another edit in it. ${FENCE_LONGER}`);
  }
  const rival = as === "label" ? labelOn(prose.at(-2) ?? "") : undefined;
  if (rival?.sure && !rival.path.endsWith(path) && !path.includes(rival.path)) {
    throw malformed(`could also be for ${quote(rival.path)}. Name one file.`);
  }
  source.at += body.length + 2;
  if (isShort && isDocument(path) && mayGoOn(source))
    throw malformed(`could end at more than one fence. ${FENCE_LONGER}`);

  // A word like os.path or api/users above some code may be its subject, and would become a new file.
  const isCalledFile = /\b(?:file|path)\W*:/i.test(above);
  const isFile = isKnownKind(path) || /\/.*\.|^\./.test(path) || text.startsWith("#!") || isCalledFile;
  if (as === "label" && !isCalledFile && mayBeOutput(path, fence, body, prose)) {
    const advice = `If it is all of that file, put "File: ${path}" above it. If not, leave it out.`;
    return { path, text, mayIllustrate: true, refusal: malformed(`looks like a program's output. ${advice}`) };
  }
  const isWhole = isFile && as !== "change" && as !== "inside" && text.trim() !== "";
  const refusal = isWhole ? undefined : malformed(`is not an edit. ${SEND_WHOLE}`);
  return { path, text, mayIllustrate: as === "inside" || as === "file", refusal };
}

const MAY_BE_SCRIPT = /\.(?:(?:ba|z)?sh|ps1)$|(?:^|\/)\.?[^./]+$/;

function titleOf(source: Source, above: string): Title | undefined {
  const label = [source.peek() ?? "", above].map(labelOn).find((found) => found?.sure);
  if (label) return { path: label.path, as: "label" };
  const inside = labelOn(source.peek(1)?.replace(/^\/\* | \*\/\s*$/g, "") ?? "");
  return (
    introducedBy(above) ?? (inside?.sure && isSource(inside.path) ? { path: inside.path, as: "inside" } : undefined)
  );
}

// A few blank lines and an inner fence may come before the two lines that tell.
const OPENING_LINES = 8;

/** Another format starts at once, or after its file's name or its command. Later, it is what the file holds. */
function opensEdit(source: Source, fence: Fence): boolean {
  const lines = Array.from({ length: OPENING_LINES }, (_, at) => source.peek(at + 1) ?? "");
  const end = lines.findIndex((line) => closes(fence, line));
  const inside = lines.slice(0, end === -1 ? undefined : end).filter((line) => line.trim() !== "" && !fenceOn(line));
  return !OPENS_JSON.test(inside[0] ?? "") && inside.slice(0, 2).some((line) => adviceOnMark(line) !== undefined);
}

const OPENS_JSON = /^\s*[[{]/;
const EDIT_KEY = /"(?:ops?|(?:old|new)_?(?:str|string|text)|file_text|arguments)" ?:/i;

/** JSON under a file's name is a call if it names that file too, or has a call's keys and could not be the file. */
function isCall(path: string, text: string): boolean {
  if (!OPENS_JSON.test(text)) return false;
  const namesFile = [...text.matchAll(/"(?:file_?)?path" ?: ?"([^"]*)"/gi)].some(([, named]) => named?.endsWith(path));
  return namesFile || (EDIT_KEY.test(text) && !/\.json[cl5]?$/.test(path));
}

/** The lines inside a fence. One that names a language opens an inner fence, which the next plain one closes. */
function bodyOf(source: Source, fence: Fence): { body: string[]; end: "found" | "missing" } {
  const body: string[] = [];
  let depth = 0;
  for (let line = source.peek(1); line !== undefined; line = source.peek(body.length + 1)) {
    if (closes(fence, line) && depth-- === 0) return { body, end: "found" };
    const inner = fenceOn(line);
    if (inner?.language && inner.mark.startsWith(fence.mark)) depth++;
    body.push(line);
  }
  return { body, end: "missing" };
}

/** Whether the fence that seemed to close a document may have opened an example in it. */
function mayGoOn(source: Source): boolean {
  for (let ahead = 0, line = source.peek(); line !== undefined; line = source.peek(++ahead)) {
    const fence = fenceOn(line);
    if (fence) return fence.language === "" && !(labelOn(source.peek(ahead - 1) ?? "")?.sure && ahead > 1);
  }
  return false;
}

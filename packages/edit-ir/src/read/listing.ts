import { isDocument, isKnownKind, isSource } from "../file-kinds.js";
import { quote, type Refusal } from "../reason.js";
import { introducedBy, labelOn } from "./names.js";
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

const EDIT_KEY = /"(?:ops?|(?:old|new)_?(?:str|string|text)|file_text|arguments)" ?:/i;
// A few blank lines and an inner fence may come before the two lines that tell.
const OPENING_LINES = 8;

/** Reads Aider's whole files: a name, and then all of the file in a fence. `prose` is what stands above the fence. */
export function readListing(source: Source, prose: readonly string[]): Listing | undefined {
  const fence = source.fenced ? undefined : fenceOn(source.peek() ?? "");
  if (!fence || fence.language === "diff" || fence.language === "patch") return undefined;
  const above = prose.slice(-2).findLast((line) => line.trim() !== "") ?? "";
  const label = [source.peek() ?? "", above].map(labelOn).find((found) => found?.sure);
  const sentence = label ? undefined : introducedBy(above);
  const inside = label || sentence ? undefined : labelOn(source.peek(1)?.replace(/^\/\* | \*\/\s*$/g, "") ?? "");
  const path = label?.path ?? sentence?.path ?? (inside?.sure && isSource(inside.path) ? inside.path : undefined);
  if (!path || (isTerminal(fence) && !/\.(?:(?:ba|z)?sh|ps1)$|(?:^|\/)\.?[^./]+$/.test(path))) return undefined;

  const start = source.at + 1;
  source.begin();
  if (opensEdit(source, fence)) return undefined;
  const { body, end } = bodyOf(source, fence);
  const text = body.map((line) => `${line}\n`).join("");
  const lines = body.filter((line) => line.trim() !== "");
  const isJsonEdit = /^\s*[[{]/.test(text) && EDIT_KEY.test(text) && !/\.json[cl5]?$/.test(path);
  if (isJsonEdit || (inside && lines.length < 2)) return undefined;

  const whole = 'Send a SEARCH/REPLACE block, or "File: path" and all of the file in a fence below.';
  const longer = "Put the file in a fence that is longer than any inside it.";
  // A draft's fence may have been left open, and closed by the answer's.
  const leavesThought = closesThinking(body.find(hasThinkingTag) ?? "");
  if (end === "missing" || leavesThought) {
    throw source.malformed(`the listing of ${quote(path)} is cut short. Close its fence.`, start);
  }
  if (fence.mark.length === 3 && lines.some((line) => /^[<>@*+-]/.test(line) && adviceOnMark(line))) {
    throw source.malformed(`the listing of ${quote(path)} has the marks of another edit in it. ${longer}`, start);
  }
  source.at += body.length + 2;
  if (isDocument(path) && fence.mark.length === 3 && mayGoOn(source)) {
    throw source.malformed(`the listing of ${quote(path)} could end at more than one fence. ${longer}`, start);
  }
  // A word like os.path or api/users above some code may be its subject, and would become a new file.
  const isFile =
    isKnownKind(path) || /\/.*\.|^\./.test(path) || text.startsWith("#!") || /\b(?:file|path)\W*:/i.test(above);
  const isWhole =
    isFile && (label !== undefined || (sentence !== undefined && sentence.as !== "change")) && lines.length > 0;
  return {
    path,
    text,
    mayIllustrate: inside !== undefined || sentence?.as === "file",
    refusal: isWhole ? undefined : source.malformed(`the code for ${quote(path)} is not an edit. ${whole}`, start),
  };
}

/** Another format starts at once, or after its file's name or its command. Later, it is what the file holds. */
function opensEdit(source: Source, fence: Fence): boolean {
  const lines = Array.from({ length: OPENING_LINES }, (_, at) => source.peek(at + 1) ?? "");
  const end = lines.findIndex((line) => closes(fence, line));
  const inside = lines.slice(0, end === -1 ? undefined : end).filter((line) => line.trim() !== "" && !fenceOn(line));
  return inside.slice(0, 2).some((line) => adviceOnMark(line) !== undefined);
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

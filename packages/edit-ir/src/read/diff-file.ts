import { isUtf8 } from "node:buffer";
import type { Hunk, Op } from "../edit.js";
import type { FileMode } from "../files.js";
import { decodeLine } from "../git/base85.js";
import { unquotePath } from "../git/quoting.js";
import { clip, quote, Refusal } from "../reason.js";
import { type Names, nameOn, namesInGitLine, withoutPrefixes } from "./diff-names.js";
import { hasNames, readHunks } from "./hunks.js";
import type { Source } from "./source.js";

/** What a diff says about one file. */
export interface FileDiff {
  from: string | null;
  to: string | null;
  copies: boolean;
  /** The mode, if the diff gives the file a new one. */
  mode: FileMode | undefined;
  link: boolean;
  blob: string | undefined;
  resultBlob: string | undefined;
  hunks: Hunk[];
  /** The hunks are not UTF-8, and each of their characters is one byte. */
  latin1: boolean;
  binary: Pick<Op<"patchBinary">, "method" | "size" | "data"> | undefined;
}

const HEADER =
  /^(old mode|new mode|new file mode|deleted file mode|rename from|rename to|copy from|copy to|index|(?:dis)?similarity index) (.+)$/s;

export function readFileDiff(source: Source): FileDiff | undefined {
  const opening = source.lines[source.at] ?? "";
  const git = opening.startsWith("diff --git ");
  if (!git && !hasNames(source)) return undefined;
  const start = source.at + 1;
  source.begin();

  const gitNames = git ? namesInGitLine(source.take() ?? "") : undefined;
  const headers = new Map<string, string>();
  for (let header = HEADER.exec(source.peek() ?? ""); header; header = HEADER.exec(source.peek() ?? "")) {
    headers.set(header[1] as string, header[2] as string);
    source.take();
  }
  const named = hasNames(source);
  const lineNames: Names | undefined = named ? [nameOn(source.take() ?? ""), nameOn(source.take() ?? "")] : undefined;
  const [from, to] = resolveNames(headers, gitNames, lineNames).map((name) => name && recode(source, [name])[0]);
  const path = to ?? from;
  if (!path) throw source.malformed('the diff names no file. Start it with "--- a/path" and "+++ b/path".', start);

  const [, blob, resultBlob, indexMode] =
    /^([0-9a-f]{4,64})\.\.([0-9a-f]{4,64})(?: (\d+))?/.exec(headers.get("index") ?? "") ?? [];
  const newMode = headers.get("new file mode") ?? headers.get("new mode");
  const kind = modeOf(path, newMode ?? headers.get("deleted file mode") ?? indexMode);
  const binary = readBinary(source, path, to === null);
  const { hunks, miscounted } = readHunks(source, git);
  const hasContent = hunks.length > 0 || binary !== undefined;
  const promised = to !== null && (named || (blob !== resultBlob && !EMPTY_BLOB.test(resultBlob ?? "")));
  if (!hasContent && (promised || (from === to && !newMode))) {
    throw source.malformed(`the diff of ${quote(path)} has no hunk. Send the whole diff.`, start);
  }

  const latin1 = source.latin1 && hunks.some(({ lines }) => recode(source, lines) === lines);
  return {
    from: from ?? null,
    to: to ?? null,
    copies: headers.has("copy from"),
    mode: newMode ? kind : undefined,
    link: kind === "link",
    blob,
    resultBlob: miscounted ? resultBlob : undefined,
    hunks: latin1 ? hunks : hunks.map((hunk) => ({ ...hunk, lines: recode(source, hunk.lines) })),
    latin1,
    binary,
  };
}

// The id of an empty file, in SHA-1 and in SHA-256. Git adds one with no hunk at all.
const EMPTY_BLOB = /^(e69d|473a)/;

function resolveNames(headers: Map<string, string>, gitNames: Names | undefined, lineNames: Names | undefined): Names {
  const [source, target] = ["from", "to"].map((end) => headers.get(`rename ${end}`) ?? headers.get(`copy ${end}`));
  if (source && target) return [unquotePath(source), unquotePath(target)];
  const isNew = headers.has("new file mode") || lineNames?.[0] === null;
  const isGone = headers.has("deleted file mode") || lineNames?.[1] === null;
  // Git's own line has both names even for a new file, and so shows whether there are prefixes.
  const [from, to] = withoutPrefixes(gitNames ?? lineNames ?? [null, null]);
  return [isNew ? null : from, isGone ? null : to];
}

/** One diff can hold files in several encodings. Gives lines that are UTF-8 as such, and others as they came. */
function recode(source: Source, lines: string[]): string[] {
  if (!source.latin1) return lines;
  const encoded = lines.map((line) => Buffer.from(line, "latin1"));
  const readable = encoded.every((bytes) => isUtf8(bytes)) && !lines.some((line) => /[\u0100-\uffff]/.test(line));
  return readable ? encoded.map((bytes) => bytes.toString("utf8")) : lines;
}

function modeOf(path: string, mode: string | undefined): FileMode {
  if (mode?.startsWith("16")) {
    throw new Refusal("malformed", `${clip(path)} is a submodule, not a file. Leave it out of the diff.`, path);
  }
  return mode?.startsWith("12") ? "link" : Number.parseInt(mode ?? "0", 8) & 0o100 ? "executable" : "file";
}

function readBinary(source: Source, path: string, deletes: boolean): FileDiff["binary"] {
  if (source.peek()?.startsWith("Binary files ")) {
    source.take();
    if (deletes) return undefined;
    throw withoutBytes(path);
  }
  if (source.peek() !== "GIT binary patch") return undefined;
  source.take();
  const forward = readBinaryPart(source);
  if (!forward) throw source.malformed("the binary patch is cut short. Make it again with git diff --binary.");
  // The second part undoes the first.
  readBinaryPart(source);
  return forward;
}

function readBinaryPart(source: Source): FileDiff["binary"] {
  const [, method, size] = /^(literal|delta) (\d{1,15})$/.exec(source.peek() ?? "") ?? [];
  if (method !== "literal" && method !== "delta") return undefined;
  source.take();
  const parts: Buffer[] = [];
  for (let part = decodeLine(source.peek() ?? ""); part; part = decodeLine(source.peek() ?? "")) {
    parts.push(part);
    source.take();
  }
  if (source.peek() === "") source.take();
  return { method, size: Number(size), data: Buffer.concat(parts).toString("base64") };
}

export function withoutBytes(path: string): Refusal {
  return new Refusal(
    "encoding",
    `${clip(path)} is a binary file, and the diff does not hold its bytes. Make the diff with git diff --binary, or leave the file out.`,
    path,
  );
}

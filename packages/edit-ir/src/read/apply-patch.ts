import type { Hunk, Op } from "../edit.js";
import { quote } from "../reason.js";
import type { Source } from "./source.js";

const BEGIN = /^\s*(apply_?patch\s+(<<\s*\S+\s+|["']))?\*\*\* Begin Patch\s*$/;
const END = /^\*\*\* End Patch["']?$/;
const FILE = /^\*\*\* (Add|Delete|Update) File:(.+)$/;

/** Reads one of Codex's `*** Begin Patch` envelopes. */
export function readApplyPatch(source: Source): Op[] | undefined {
  const opening = source.peek() ?? "";
  if (FILE.test(opening.trimEnd())) throw source.malformed('start the patch with a "*** Begin Patch" line.');
  if (!BEGIN.test(opening)) return undefined;
  const start = source.at + 1;
  source.begin();
  source.dedentThrough(END);
  source.take();

  const ops: Op[] = [];
  for (let line = source.take()?.trim(); !END.test(line ?? ""); line = source.take()?.trim()) {
    if (line === undefined) throw source.malformed('the patch is cut short. End it with "*** End Patch".', start);
    if (line === "") continue;
    const [, action, name] = FILE.exec(line) ?? [];
    if (!name) {
      const expected = '"*** Add File: path", "*** Update File: path" or "*** Delete File: path"';
      throw source.malformed(`${quote(line)} is out of place. Start each file with ${expected}.`, source.at);
    }
    const path = name.trim();
    if (action === "Delete") ops.push({ op: "delete", path });
    else if (action === "Add") ops.push({ op: "create", path, content: readAdded(source) });
    else ops.push(...readUpdate(source, path));
  }
  return ops;
}

/** The lines up to the next file or the end of the patch, without the blank ones that only pad it. */
function takeBody(source: Source): string[] {
  const body: string[] = [];
  for (let line = source.peek(); line !== undefined; line = source.peek()) {
    if (END.test(line.trimEnd()) || FILE.test(line.trimEnd())) break;
    if ((END.test(line.trim()) || FILE.test(line.trim())) && !isContext(source, body)) break;
    body.push(line);
    source.take();
  }
  while (body.at(-1) === "") body.pop();
  return body;
}

/** Whether the marker on the next line, which has white space before it, is a line of the file being patched. */
function isContext(source: Source, body: string[]): boolean {
  const [header = "", line = "", next = ""] = [-body.length - 1, 0, 1].map((ahead) => source.peek(ahead));
  if (!/^\*\*\* (Update|Move)/.test(header) || !line.startsWith(" ")) return false;
  return END.test(line.trim()) ? /^([ +-]|@@|\*\*\* )/.test(next) : !next.startsWith("@@");
}

function readAdded(source: Source): string {
  const start = source.at + 1;
  const body = takeBody(source);
  if (body.at(-1)?.trim() === "*** End of File") body.pop();
  const stray = body.findIndex((line) => line !== "" && !line.startsWith("+"));
  if (stray !== -1) throw source.malformed('start every line of an added file with "+".', start + stray);
  return body.map((line) => `${line.slice(1)}\n`).join("");
}

/** Whether a chunk only adds lines and says nothing of where, so that they go to the end. */
const isUnplaced = ({ lines, anchors, line, atEnd }: Hunk): boolean =>
  lines.length > 0 && lines.every((text) => /^[+\\]/.test(text)) && !anchors?.length && !line && !atEnd;

function readUpdate(source: Source, path: string): Op[] {
  const to = /^\*\*\* Move to:(.+)$/.exec(source.peek()?.trim() ?? "")?.[1]?.trim();
  if (to) source.take();
  const start = source.at + 1;
  const chunks: (Hunk & { anchors: string[] })[] = [];
  const body = takeBody(source);

  for (const [index, line] of body.entries()) {
    let chunk = chunks.at(-1);
    if (line === "" && (!chunk || chunk.atEnd || body[index + 1]?.startsWith("@@"))) continue;
    if (!chunk || (line.startsWith("@@") && chunk.lines.length > 0)) {
      chunk = { lines: [], anchors: [] };
      chunks.push(chunk);
    }
    if (line.startsWith("@@")) {
      // Models slip into the habits of a unified diff. Its numbers count only where no line is there to be matched.
      const above = /^@@ -(\d{1,9}),0 /.exec(line)?.[1];
      if (above) chunk.line = Number(above) + 1;
      const anchor = line.replace(/^@@( -\d+(,\d+)? \+\d+(,\d+)? @@| \.\.\. @@| ?@@)?/, "").trim();
      if (anchor && anchor !== chunk.anchors.at(-1)) chunk.anchors.push(anchor);
    } else if (line.trimEnd() === "*** End of File") chunk.atEnd = true;
    else if (/^([ +-]|\\ No newline|$)/.test(line)) chunk.lines.push(line || " ");
    else throw source.malformed(`start ${quote(line)} with a space if it stays, "-" or "+".`, start + index);
  }

  const hunks = chunks
    .filter(({ lines }) => lines.length > 0)
    .map((chunk) => (isUnplaced(chunk) ? { ...chunk, atEnd: true } : chunk));
  // Lines that change nothing are there to say where a chunk goes, which is then hardly the end. Nor do lines above the
  // first @@ belong there.
  const onlyPlaces = (at: number): boolean => chunks[at]?.lines.every((line) => line.startsWith(" ")) === true;
  const isAboveFirst = (at: number): boolean => at === 0 && chunks.length > 1 && !body[0]?.startsWith("@@");
  if (chunks.some((chunk, at) => isUnplaced(chunk) && (onlyPlaces(at - 1) || onlyPlaces(at + 1) || isAboveFirst(at)))) {
    throw source.malformed("the new lines are cut off from their context. Take out the @@ between them.", start);
  }
  if (hunks.length === 0 && !to) throw source.malformed(`the update of ${quote(path)} is empty. Add its lines.`, start);
  const ops: Op[] = hunks.length > 0 ? [{ op: "patch", path, hunks, forward: true }] : [];
  return to && to !== path ? [...ops, { op: "move", path, to }] : ops;
}

import { type Edit, parseEdit } from "../edit.js";
import { Refusal, type Refused, reasonOf } from "../reason.js";
import { checkNoCodePage } from "./code-page.js";
import { type Piece, piecesOfReply, piecesOfValue } from "./reply.js";
import { sourceOf } from "./source.js";

/** The formats that `readEdit` knows. `diff` is both the unified format and git's, and `search-replace` has Aider's whole files too. */
export type EditFormat = "edit-ir" | "diff" | "search-replace" | "apply-patch" | "tool-call";

/** An edit as EditIR with the format it came in, or why it cannot be read. */
export type ReadResult = { ok: true; edit: Edit; format: EditFormat } | Refused;

/** Reads an edit in any known format: a parsed value, a model's reply with its prose and fences, or a file's bytes. */
export function readEdit(input: string | Uint8Array | object): ReadResult {
  try {
    const isText = typeof input === "string" || input instanceof Uint8Array;
    const source = isText ? sourceOf(input) : undefined;
    const pieces = source ? piecesOfReply(source) : piecesOfValue(input);
    const [format, other] = new Set(pieces.map((piece) => piece.format));
    if (!format) {
      throw new Refusal(
        "malformed",
        "No edit was found. Send the change itself, outside any thinking and not quoted in a sentence: a unified diff, SEARCH/REPLACE blocks, an apply_patch envelope, a replace-string tool call or EditIR.",
      );
    }
    // Such a reply often shows one change twice, and an insertion would then be made twice.
    if (other) throw new Refusal("malformed", `The edit mixes two formats, ${format} and ${other}. Send it in one.`);
    if (pieces.length > 1) checkSaidOnce(pieces);

    const ops = pieces.flatMap((piece) => piece.ops);
    const checks = pieces.some((piece) => piece.checks)
      ? { checks: pieces.flatMap((piece) => piece.checks ?? []) }
      : {};
    const edit = parseEdit({ ops, ...checks });
    if (source?.latin1) for (const op of edit.ops) checkNoCodePage(op);
    return { ok: true, edit, format };
  } catch (error) {
    return { ok: false, reasons: [reasonOf(error)] };
  }
}

/** A model that repeats itself means its change once, and an insertion would be made twice. Commits may well repeat. */
function checkSaidOnce(pieces: Piece[]): void {
  const said = pieces.filter(({ ops }) => !ops.some((op) => Object(op).blob)).map(({ ops }) => JSON.stringify(ops));
  if (new Set(said).size === said.length) return;
  throw new Refusal("malformed", "The reply has the same change twice. Send each change once.");
}

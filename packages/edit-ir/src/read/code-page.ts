import { isFromGit } from "../apply/debris.js";
import type { Op } from "../edit.js";
import { Refusal } from "../reason.js";

/** In Latin-1 these are control codes that nobody types. Other code pages have quotes, dashes and letters there. */
const UNREADABLE = /[\x80-\x9f]/g;

/** Refuses an edit that is not UTF-8, and would write such a byte as a control code. One that it only keeps can stay. */
export function checkNoCodePage(op: Op): void {
  if (isFromGit(op)) return;
  const [old, fresh] = sidesOf(op);
  const stranger = fresh.match(UNREADABLE)?.find((character) => !old.includes(character));
  if (stranger === undefined) return;
  const cause = `The edit is not UTF-8, so the byte 0x${stranger.charCodeAt(0).toString(16)} that it adds to ${op.path} could be any character.`;
  throw new Refusal("encoding", `${cause} Save the edit as UTF-8, and send it again.`, op.path);
}

function sidesOf(op: Op): [old: string, fresh: string] {
  if (op.op === "create") return ["", op.content];
  if (op.op === "replace") return [op.old ?? "", op.new];
  if (op.op !== "patch") return ["", "new" in op ? op.new : ""];
  const lines = op.hunks.flatMap((hunk) => hunk.lines);
  const signed = (sign: string): string => lines.filter((line) => line.startsWith(sign)).join("");
  return [signed("-"), signed("+")];
}

import { labelOn } from "./names.js";
import { fenceOn, type Source } from "./source.js";

/** The first characters of a block, a call or a diff, or a sentence that brings one in. */
const BEGINS_EDIT = /^(?:<+\/?[\w=.-]*|<tool_call>|[[{]|`{1,2}|-{3,9} [\w/.-]*|@@?|\*\*\* [\w ]*)$|[:：]\*{0,2}$/;

/** Whether `prose`, all that follows a reply's last edit, is not an ending but the start of something more. */
export function isCutShort(source: Source, prose: string[], afterDiff: boolean, edited: ReadonlySet<string>): boolean {
  const lines = prose.map((line) => line.trim()).filter((line) => line !== "");
  return (
    BEGINS_EDIT.test(lines.at(-1) ?? "") || leavesFenceOpen(source, lines, afterDiff) || namesNextFile(lines, edited)
  );
}

function leavesFenceOpen(source: Source, lines: string[], afterDiff: boolean): boolean {
  const last = lines.at(-1) ?? "";
  const isSpare = fenceOn(last)?.language === "" && fenceOn(source.peek(-2) ?? "") !== undefined;
  // Only a diff needs its fence to show where it ends.
  const isNeedless = !afterDiff && !lines.some(fenceOn) && /(?:^|[.!>]|EOF)$/.test(last);
  return source.fenced && !isSpare && !isNeedless;
}

/** A list of files is an ending. A name with nothing after it, or only the dashes of Cline's marker, is not. */
function namesNextFile(lines: string[], edited: ReadonlySet<string>): boolean {
  const [previous = "", last = ""] = [lines.at(-2), lines.at(-1)];
  const hasDashes = /^-+$/.test(last);
  const line = hasDashes ? previous : last;
  const label = labelOn(line);
  if (!label?.sure || label.path.includes(" ") || /^[-*] /.test(line)) return false;
  return hasDashes || !(/:\*{0,2}$/.test(previous) || (edited.has(label.path) && /\p{L}/u.test(previous)));
}

import { type Target, withCode } from "../../../locate/target.js";
import { outlineOf } from "../outline.js";
import type { Briefing } from "../prompt.js";

/** The same briefing and target, in a file in which the target has lost its body. */
export function blinded(briefing: Briefing, target: Target): { briefing: Briefing; target: Target } {
  const { head, closer } = outlineOf(target);
  const stub = `${head}${/^[ \t]*/.exec(head)?.[0]}    ...${closer && `\n${closer}`}`;
  const shift = (offset: number): number =>
    offset < target.end
      ? Math.min(offset, target.start + stub.length)
      : offset + stub.length - (target.end - target.start);
  const moved = <T extends { start: number; end: number }>(span: T): T => ({
    ...span,
    start: shift(span.start),
    end: shift(span.end),
  });
  const file = { ...target.file, text: withCode(target, stub), symbols: target.file.symbols.map(moved) };
  const inFile = (each: Target): Target => (each.file === target.file ? { ...moved(each), file } : each);
  return { briefing: { ...briefing, shown: briefing.shown.map(inFile) }, target: inFile(target) };
}

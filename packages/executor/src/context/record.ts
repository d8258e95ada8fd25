import { formatDiff } from "@cape-r/edit-ir";
import type { Transaction } from "@cape-r/state-fabric";
import type { MissionView } from "../source/files.js";
import { isRepeat } from "../transaction/repair.js";
import { lineOf } from "./action-line.js";
import { fencedStart } from "./fence.js";

/** Enough of an old edit, and of its verdict, to keep a model from trying it again. */
const GIST_CHARACTERS = 400;

/** What the mission has committed. */
export function changesSection(mission: MissionView, room: number): string {
  const diff = formatDiff(mission.changes());
  return diff && `Changes that are kept so far:\n${fencedStart("x.diff", diff, room)}`;
}

/** What was tried before, by this model or another: as many of the latest as fit. */
export function earlierSection(transactions: readonly Transaction[], room: number): string {
  const entries = transactions.filter((each) => !isRepeat(each)).map(entryFor);
  let left = room;
  const dropped = entries.findLastIndex(({ length }) => {
    left -= length;
    return left < 0;
  });
  const shown = entries.slice(dropped + 1);
  return shown.length > 0 ? ["Earlier in this mission:", ...shown].join("\n") : "";
}

function entryFor({ action, ok, harmless, reasons = [], diff = "" }: Transaction): string {
  const why = reasons[0]?.message.slice(0, GIST_CHARACTERS);
  if (action.kind !== "EDIT") return `- ${lineOf(action)}${why ? ` (refused: ${why})` : ""}`;
  const changed = diff.split(/\r?\n/).filter((line) => /^(?:\+|-(?!-- ))/.test(line));
  const verdict = !ok ? `was rejected: ${why}` : harmless ? "mended nothing." : "made progress.";
  return `- An EDIT ${verdict}${changed.length > 0 ? `\n${fencedStart("x.diff", changed.join("\n"), GIST_CHARACTERS)}` : ""}`;
}

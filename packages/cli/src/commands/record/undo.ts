import type { UndoOptions } from "@cape-r/state-fabric";
import type { Outcome } from "../../command.js";
import { isExplained } from "../../errors.js";
import { EXIT } from "../../exit.js";
import { plain, plainName } from "../../terminal.js";
import { withRecord } from "./fabric.js";
import { count } from "./show.js";

const REFUSALS = ["stale", "bad-path", "read-only", "disk-full", "nothing-to-undo", "mission-busy"];

export async function undo(repo: string, { id, dryRun = false, signal }: UndoOptions): Promise<Outcome> {
  try {
    const state = await withRecord(repo, async (fabric) => (await fabric.undo({ id, dryRun, signal })).state, signal);
    if (!state) return refusal("nothing-to-undo", "Nothing is on record here, so there is nothing to undo.");
    const files = state.changes.map((change) => change.path);
    const heading = `${dryRun ? "Would undo" : "Undid"} ${state.kind} ${state.id}, which changed ${count(files.length, "file")}:`;
    return {
      json: { ok: true, id: state.id, files, reasons: [], dryRun },
      text: plain([heading, ...files.map(plainName)].join("\n  ")),
    };
  } catch (error) {
    if (!isExplained(error) || !REFUSALS.includes(error.code)) throw error;
    const { path } = error as { path?: string };
    if (error.code !== "stale" && error.code !== "bad-path") return refusal(error.code, error.message, path);
    const next =
      "Take your own change back first, or reverse by hand what `cape-r diff ID` shows. `cape-r log` lists the ids.";
    return refusal("stale", `${path} has changed since CAPE-R wrote it, so nothing was undone. ${next}`, path);
  }
}

function refusal(code: string, message: string, path?: string): Outcome {
  return { json: { ok: false, reasons: [{ code, message, path }] }, text: plain(message), status: EXIT.refused };
}

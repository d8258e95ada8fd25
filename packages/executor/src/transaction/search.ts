import type { Action } from "@cape-r/contract-ir";
import type { MissionView } from "../source/files.js";
import { linesWith } from "../source/grep.js";
import { filesUnder, fromRoot } from "../source/paths.js";
import { found, type Outcome, refused } from "./outcome.js";

/** A hit is a path and a line of code. */
const HIT_CHARACTERS = 150;
/** One file gets at most this share of the hits, so that a file full of them does not hide the others. */
const FILE_SHARE = 0.3;

/** The lines that hold some text, or else the declarations whose words are nearest to it. */
export async function search(
  mission: MissionView,
  { query, path = "" }: Action & { kind: "SEARCH" },
  room: number,
  signal: AbortSignal,
): Promise<Outcome> {
  const paths = filesUnder(mission, fromRoot(mission, path));
  if (path && paths.length === 0) return refused("not-found", `There is no file or folder ${path} to search.`);
  const most = Math.ceil(room / HIT_CHARACTERS);
  const perFile = paths.length === 1 ? most + 1 : Math.ceil(most * FILE_SHARE);
  const hits = await linesWith(mission, query, paths, { perFile, most: most + 1, signal });
  const lines = hits.slice(0, most).map(({ path, line, text }) => `${path}:${line}: ${text}`);
  if (hits.length > most) lines.push("[There are more. Narrow the search.]");
  if (hits.length > 0) return found(lines.join("\n"));

  const symbols = await mission.index.search(query, { within: path ? paths : undefined, limit: most, signal });
  return found(symbols.map(({ path, line, kind, name }) => `${path}:${line}: ${kind} ${name}`).join("\n"));
}

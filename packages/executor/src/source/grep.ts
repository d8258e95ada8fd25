import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { MissionView } from "./files.js";
import { readText } from "./files.js";

/** A line that holds the text sought. */
export interface Hit {
  path: string;
  line: number;
  text: string;
}

/** Keeps a command line well under every system's limit. */
const PATHS_PER_RUN = 400;
const LINE_CHARACTERS = 160;

/**
 * Finds literal text in some of the mission's files. ripgrep is given each file by name, so it never opens a hidden
 * one. What the mission has changed is not on disk, and is searched here.
 */
export async function linesWith(
  mission: MissionView,
  sought: string,
  paths: readonly string[],
  { perFile, most, signal }: { perFile: number; most: number; signal: AbortSignal },
): Promise<Hit[]> {
  const changed = new Set(mission.state.changes.map(({ path }) => path));
  const hits = paths
    .filter((path) => changed.has(path))
    .flatMap((path) =>
      (readText(mission, path)?.text.split("\n") ?? [])
        .flatMap((text, index) => (text.includes(sought) ? { path, line: index + 1, text } : []))
        .slice(0, perFile),
    );

  const { rgPath } = await import("@vscode/ripgrep");
  const onDisk = paths.filter((path) => !changed.has(path) && mission.files().get(path)?.mode !== "link");
  const flags = ["--no-config", "--fixed-strings", "--with-filename", "--null", "--line-number", "--sort=path"];
  const bounds = [`--max-count=${perFile}`, `--max-columns=${LINE_CHARACTERS}`, "--max-columns-preview"];
  for (let from = 0; from < onDisk.length && hits.length < most; from += PATHS_PER_RUN) {
    const files = onDisk.slice(from, from + PATHS_PER_RUN).map((path) => `./${path}`);
    const args = [...flags, ...bounds, `--regexp=${sought.replaceAll("\0", "")}`, "--", ...files];
    // It exits with 1 when it finds nothing, and with 2 when a file has gone meanwhile.
    const { stdout } = await promisify(execFile)(rgPath, args, { cwd: mission.root, signal, maxBuffer: 1 << 24 }).catch(
      (error: { code?: unknown; stdout: string }) => (typeof error.code === "number" ? error : Promise.reject(error)),
    );
    for (const [, path = "", line, text = ""] of stdout.matchAll(/^\.\/([^\0\n]+)\0(\d+):(.*)/gm)) {
      hits.push({ path, line: Number(line), text });
    }
  }
  return hits.slice(0, most).map((hit) => ({ ...hit, text: hit.text.trim().slice(0, LINE_CHARACTERS) }));
}

import { filesUnder, smallText, statIn } from "../tree.js";

/** Shorter text is too common to be told from the rest of the output. */
const SHORTEST = 8;
const MOST_FILES = 200;

/**
 * Blanks the lines of hidden files, and the values in them, wherever a check printed them. The candidate lacks those
 * files, but git's history may hold them, and an unconfined check can open the originals.
 */
export function redactor(root: string, hidden: readonly string[]): (output: string) => string {
  const byStart = new Map<string, Set<number>>();
  const secrets = new Set(secretsIn(root, hidden));
  for (const secret of secrets) {
    const start = secret.slice(0, SHORTEST);
    byStart.set(start, (byStart.get(start) ?? new Set<number>()).add(secret.length));
  }
  return (output) => blanked(output, secrets, byStart);
}

function blanked(output: string, secrets: ReadonlySet<string>, byStart: ReadonlyMap<string, Set<number>>): string {
  let result = "";
  let copied = 0;
  for (let at = 0; secrets.size > 0 && at <= output.length - SHORTEST; at++) {
    const lengths = byStart.get(output.slice(at, at + SHORTEST));
    if (!lengths) continue;
    const length = Math.max(0, ...[...lengths].filter((one) => secrets.has(output.slice(at, at + one))));
    if (length === 0) continue;
    result += `${output.slice(copied, at)}[hidden]`;
    copied = at + length;
    at = copied - 1;
  }
  return result + output.slice(copied);
}

function* secretsIn(root: string, hidden: readonly string[]): Generator<string> {
  let files = 0;
  for (const top of hidden) {
    for (const path of statIn(root, top)?.isDirectory() ? filesUnder(root, top) : [top]) {
      if (++files > MOST_FILES) return;
      for (const line of smallText(root, path).split("\n")) {
        const value = line
          .slice(line.search(/[=:]/) + 1)
          .trim()
          .replace(/^["']|["']?[,;]?$/g, "");
        // Rules and borders are in every runner's output too.
        yield* [line.trim(), value].filter((text) => text.length >= SHORTEST && /[\p{L}\d]/u.test(text));
      }
    }
  }
}

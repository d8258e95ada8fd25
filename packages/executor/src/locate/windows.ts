import { lineAt } from "../source/files.js";
import type { Target } from "./target.js";

/** Set by judgement: about 15 to 40 lines, which is enough to follow and quick to write again. */
const CHARACTERS = { least: 600, most: 1400 };

/** A long target cut into stretches of whole lines, each ending where the code is least indented. */
export function windowsOf({ file, start, end, symbol }: Target): Target[] {
  const { text } = file;
  const lineEnd = (offset: number): number => (text.includes("\n", offset) ? text.indexOf("\n", offset) : text.length);
  const windows: Target[] = [];
  for (let from = text.lastIndexOf("\n", start - 1) + 1; from < end; ) {
    const to = end - from <= CHARACTERS.most ? lineEnd(end) : (cutIn(text, from) ?? lineEnd(from + CHARACTERS.least));
    const name = `${symbol?.name ?? file.path}:${lineAt(file, from)}`;
    // A line too long to cut is minified or data.
    if (to - from <= 2 * CHARACTERS.most) windows.push({ kind: "lines", name, file, start: from, end: to, symbol });
    from = to + 1;
    while (text[from] === "\n") from++;
  }
  return windows;
}

/** The end of the last line before the least indented statement that starts within reach. */
function cutIn(text: string, from: number): number | undefined {
  const reach = text.slice(from + CHARACTERS.least, from + CHARACTERS.most);
  const starts = [...reach.matchAll(/(?<!\n)\n+([ \t]*)(?!else|elif|except|catch|finally)[^\s)\]}]/g)];
  const [best] = starts.sort((a, b) => (a[1]?.length ?? 0) - (b[1]?.length ?? 0) || b.index - a.index);
  return best && from + CHARACTERS.least + best.index;
}

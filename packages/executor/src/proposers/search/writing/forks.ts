import type { ScoredPosition } from "../../../model.js";
import { type Dialect, normalised } from "../../../source/code.js";

/** A place in the old code at which the model might have written `token`. */
export interface Fork {
  offset: number;
  token: string;
  /** The old code's token there. */
  old: string;
  logProbability: number;
  /** Whether the model likes it best, and so would leave the old code here. */
  preferred: boolean;
}

/** The model's disagreements with the code, likeliest first, leaving out those about comments and spacing. */
export function forksIn(file: Dialect, code: string, positions: readonly ScoredPosition[], from = 0): Fork[] {
  const forks: Fork[] = [];
  let offset = from;
  for (const { text, top } of positions) {
    // A token that is only part of a character has no place in the text. The next whole one finds its own.
    const at = code.indexOf(text.replace(/\n$/, ""), offset);
    if (at < 0) continue;
    const line = code.slice(code.lastIndexOf("\n", at - 1) + 1, at);
    const says = (token: string): string => normalised(file, line + token);
    const unchanged = [says(text), says("")];
    for (const [rank, { text: token, logProbability }] of top.entries()) {
      const differs = !restyles(token, code, at) && !unchanged.includes(says(token));
      if (differs && !/``|\ufffd|<\|/.test(token))
        forks.push({ offset: at, token, old: text, logProbability, preferred: rank === 0 });
    }
    offset = at + text.length;
  }
  return forks.sort((a, b) => b.logProbability - a.logProbability);
}

/** Whether a token only spells in another style what the code goes on to say: other spacing, quotes or semicolons. */
function restyles(token: string, code: string, at: number): boolean {
  const plain = (text: string): string =>
    text
      .replace(/[ \t]+|;(?=\n)/g, "")
      .replaceAll("'", '"')
      .replace(/\n+/g, "\n");
  const [said, rest] = [plain(token), plain(`${code.slice(at, at + 4 * token.length + 16)}\n`)];
  const endsInsideWord = /^\s*\w+$/.test(token) && /^\s*\w+/.exec(code.slice(at))?.[0].trim() !== token.trim();
  return rest.startsWith(said) && !endsInsideWord;
}

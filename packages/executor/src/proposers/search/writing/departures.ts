import { languageOf } from "@cape-r/syntax";
import { fenceFor } from "../../../context/fence.js";
import { codeOf, type Target } from "../../../locate/target.js";
import type { Sample } from "../../../model.js";
import type { MeteredModel, Reading } from "../../../proposer.js";
import { type Fork, forksIn } from "./forks.js";

/** Eight rows cost two and a half times one, and each row after that costs in full. */
const SAMPLES = 8;
const ALTERNATIVES = 6;
/** Room for a guard with a message, or about five lines. */
const MOST_TOKENS = 64;
/** How many of the old lines are watched for, as places where the new code rejoins them. */
export const REJOIN_LINES = 6;
/** About 100 tokens, which are read anew for each line. */
const REMARK_CHARACTERS = 400;
/** What a fork keeps of its odds with each draw, so that one which the model much prefers is drawn several times. */
const REDRAW = 0.15;
const TEMPERATURE = 0.8;

/**
 * Told that a line is wrong, a small model writes it again. So the line is scored, and each sample is made to begin with a
 * token that is not the old one. It then runs on until it meets the old code again, and ends with the line that it met.
 */
export async function departFrom(
  model: MeteredModel,
  reading: Reading,
  target: Target,
  line: number,
  goal: string,
): Promise<string[]> {
  const code = codeOf(target);
  const lines = code.split("\n");
  const start = lines.slice(0, line).join("\n").length + Number(line > 0);
  const [own = "", ...later] = lines.slice(line);
  const indent = /^[ \t]*/.exec(own)?.[0] ?? "";
  const mark = languageOf(target.file.path) === "python" ? "#" : "//";
  // A small model heeds most what it has read last. The comment is not kept.
  const remark = `${indent}${mark} ${goal.replace(/\s+/g, " ").slice(0, REMARK_CHARACTERS)}\n`;
  const before = { ...reading, prefix: reading.prefix + code.slice(0, start) + remark };

  // Some tokenizers join a line end to the indentation after it, and all leave the last blank to the next word.
  const lead = indent.slice(0, -1);
  // Up to the next line's first word, since what is missing may belong after this line as well as before it.
  const scored = /^.*\s*\S?\w*/.exec(code.slice(start + lead.length))?.[0] ?? "";
  const positions = await model.score({ ...before, prefix: before.prefix + lead }, scored, ALTERNATIVES);
  const forks = drawn(forksIn(target.file, code, positions ?? [], start + lead.length));
  if (forks.length === 0) return [];

  const begun = forks.map(({ offset, token }) => code.slice(start, offset) + token);
  const samples = begun.map(
    (prefix, seed): Sample => ({ prefix, ...(begun.indexOf(prefix) < seed && { temperature: TEMPERATURE, seed }) }),
  );
  const rejoins = [own, ...later.slice(0, REJOIN_LINES)].filter((each) => /\w/.test(each)).map((each) => `\n${each}\n`);
  const stop = [...new Set([...rejoins, "\n\n", `\n${fenceFor(code)}`])];
  const written = await model.generateMany?.(before, { forks: samples, stop, maxTokens: MOST_TOKENS });
  return (written?.replies ?? []).flatMap(({ text, finish, stop: met = "" }, at) => {
    const all = code.slice(0, start) + begun[at] + text;
    if (rejoins.includes(met)) return all + met.slice(0, -1);
    return (finish === "length" ? all.slice(0, all.lastIndexOf("\n") + 1).slice(0, -1) : all.trimEnd()) || [];
  });
}

function drawn(forks: readonly Fork[]): Fork[] {
  const draws = forks.flatMap((fork) =>
    Array.from({ length: SAMPLES }, (_, draw) => ({ fork, odds: Math.exp(fork.logProbability) * REDRAW ** draw })),
  );
  return draws
    .sort((a, b) => b.odds - a.odds)
    .slice(0, SAMPLES)
    .map(({ fork }) => fork);
}

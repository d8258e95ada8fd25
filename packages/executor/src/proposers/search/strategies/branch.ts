import { addedSyntaxErrors } from "@cape-r/syntax";
import { type Change, codeOf, withCode } from "../../../locate/target.js";
import { lineAt } from "../../../source/files.js";
import type { Fork } from "../writing/forks.js";
import { type Move, move, type Situation, type Strategy } from "./strategy.js";

/**
 * The likeliest forks are followed alone, since one of them mostly is the fix. The others go in batches: eight lines cost
 * about what three do in turn. Every number in this file is judgement.
 */
const FORKS = { alone: 2, batch: 8, batches: 3 };
/** Slips mostly put one token for another of its kind. A model's wish for one more statement is mostly taste. */
const PRIOR = { slip: 6, newStatement: 0.4 };
const KINDS = [
  /^ ?\d+$/,
  /^ ?(?:true|false|null|none|undefined)$/i,
  /^ ?(?:[-+*/%<>=!&|^]+|and|or|in|is)$/,
  /^ ?\(?!?\(?$/,
];
/** Or they leave out one that goes before an operand. Some tokenizers join it to what comes before, and some do not. */
const PREFIX = /^ ?(?:[!-]|not|await|new)$/;
/** What a fork keeps of its odds on a line that no failing test comes near. */
const COLD_LINE = 0.02;
/** And what it keeps of its priority where behaviour is to be added, which is seldom one line from the old code. */
const FOR_NEW_BEHAVIOUR = 0.3;

/** A fork, and the priority of following it. */
interface Lead {
  fork: Fork;
  priority: number;
}

/**
 * Feeds the old code as if it were the reply, and looks for where the model disagrees with it. Each move takes one
 * disagreement, finishes that line, and keeps the rest. That costs a few tokens, not a whole declaration.
 */
export const branch: Strategy = {
  name: "branch",
  moves: (situation) => {
    const share = situation.adds ? FOR_NEW_BEHAVIOUR : 1;
    const score = move("score", 0.8 * share, async (writer) => {
      const forks = (await writer.forks(situation.target)) ?? [];
      const ranked = forks.map((fork) => ({ fork, odds: oddsOf(fork, situation) })).sort((a, b) => b.odds - a.odds);
      const leads = ranked
        .slice(0, FORKS.alone + FORKS.batch * FORKS.batches)
        .map(({ fork, odds }, rank) => ({ fork, priority: (share * 0.95 * odds ** 0.3) / (1 + rank * 0.08) }));
      const moves = leads.splice(0, FORKS.alone).map((lead) => follow(lead, situation));
      while (leads.length > 0) moves.push(followTogether(leads.splice(0, FORKS.batch), situation));
      return { moves };
    });
    // Without a failure to go by, a search for disagreements would only find matters of taste.
    return situation.failing ? [score] : [];
  },
};

function isSwap({ token, old }: Pick<Fork, "old" | "token">): boolean {
  return KINDS.some((kind) => kind.test(token) && kind.test(old));
}

/** The old code with only the fork's own token changed or added, if that is a usual slip. */
export function withSlipMended(code: string, fork: Pick<Fork, "offset" | "old" | "token">): string | undefined {
  const { offset, old, token } = fork;
  const begun = code.slice(0, offset) + token;
  if (isSwap(fork)) return begun + code.slice(offset + old.length);
  if (!PREFIX.test(token) || !/^ ?[\w$(]/.test(old)) return undefined;
  return begun + code.slice(offset).replace(/^ ?/, /\w$/.test(token) ? " " : "");
}

function oddsOf(fork: Fork, { target, suspicion }: Situation): number {
  const { file, start } = target;
  const line = lineAt(file, start + fork.offset);
  const startsLine = /(?:^|\n)[ \t]*$/.test(file.text.slice(start, start + fork.offset));
  // A line that is missing has no coverage of its own, nor has the later part of a long statement.
  const near = (startsLine ? [-2, -1, 1] : [-1]).map((step) => (suspicion(line + step) ?? 0) / 2);
  const heat = Math.max(suspicion(line) ?? 1, ...near);
  const prior = withSlipMended(codeOf(target), fork)
    ? PRIOR.slip
    : startsLine && !fork.preferred
      ? PRIOR.newStatement
      : 1;
  return Math.min(1, Math.exp(fork.logProbability) * prior) * Math.max(COLD_LINE, heat ** 2);
}

/** `rest` is the rest of the fork's line, if that is written already. */
function follow({ fork, priority }: Lead, situation: Situation, rest?: string): Move {
  return move(keyOf(fork), priority, async (writer) => {
    const ending = rest ?? (endsLine(fork) ? "" : await writer.finishLine(situation.target, begunAt(fork, situation)));
    return { edits: await editsAt(fork, situation, ending) };
  });
}

/** Screens what several forks lead to. Each still gets a move of its own, for what screening does not rule out. */
function followTogether(leads: readonly Lead[], situation: Situation): Move {
  const [{ fork, priority }] = leads as [Lead];
  return move(`from ${keyOf(fork)}`, priority, async (writer) => {
    const open = leads.filter(({ fork }) => !endsLine(fork));
    const begun = open.map(({ fork }) => begunAt(fork, situation));
    const rests = await writer.finishLines?.(situation.target, begun);
    if (!rests) return { moves: leads.map((lead) => follow(lead, situation)) };
    const restOf = (lead: Lead): string => rests[open.indexOf(lead)] ?? "";
    // Screening counts tests, and a step towards new behaviour may pass no more of them.
    const screened = situation.adds || situation.drafted ? [] : leads;
    const drafts = await Promise.all(screened.map((lead) => editsAt(lead.fork, situation, restOf(lead))));
    return { drafts: drafts.flat(), moves: leads.map((lead) => follow(lead, situation, restOf(lead))) };
  });
}

function keyOf({ offset, token }: Fork): string {
  return `${offset} ${token}`;
}

function endsLine({ token }: Fork): boolean {
  return token.includes("\n");
}

function begunAt({ offset, token }: Fork, { target }: Situation): string {
  return codeOf(target).slice(0, offset) + token;
}

async function editsAt(fork: Fork, situation: Situation, rest: string): Promise<Change[][]> {
  const { target, drafted } = situation;
  const old = codeOf(target);
  const [ending = ""] = (fork.token + rest).split("\n");
  // Having changed one token, the model may go on to change more than it had to, or to undo the change.
  const mended = withSlipMended(old, fork) ?? [];
  // A draft that has one such slip mostly has it wherever the same was meant.
  const throughout = isSwap(fork) && drafted ? [swapThroughout(old, fork)] : [];
  const edits = [];
  for (const code of new Set([throughout, mended, splice(old, fork.offset, ending)].flat())) {
    const broken = (await addedSyntaxErrors(target.file.path, target.file.text, withCode(target, code)))?.errors.length;
    if (!broken) edits.push([{ target, code }]);
  }
  return edits;
}

/** The code with a fork's swap made at each place that has the same characters around it. */
export function swapThroughout(code: string, { offset, old, token }: Pick<Fork, "offset" | "old" | "token">): string {
  const end = offset + old.length;
  const [before, after] = [code.slice(Math.max(0, offset - 2), offset), code.slice(end, end + 1)];
  return code.split(before + old + after).join(before + token + after);
}

/** What the model may mean by ending the line at `offset` otherwise: to skip ahead, to change it, or to add one. */
export function splice(code: string, offset: number, ending: string): string[] {
  const lines = code.split("\n");
  const index = code.slice(0, offset).split("\n").length - 1;
  const begun = code.slice(0, offset).split("\n").at(-1) ?? "";
  const line = begun + ending;
  const later = lines.indexOf(line, index + 1);
  if (later >= 0) return [lines.toSpliced(index, later - index).join("\n")];
  const changed = lines.with(index, line).join("\n");
  return begun.trim() === "" && index > 0 ? [changed, lines.toSpliced(index, 0, line).join("\n")] : [changed];
}

import type { Decision } from "@cape-r/depth-router";
import { addedSyntaxErrors, languageOf } from "@cape-r/syntax";
import { fenceFor, openFence } from "../../../context/fence.js";
import { addsTo } from "../../../locate/clues.js";
import { type Change, codeOf, isNew, type Target, withCode } from "../../../locate/target.js";
import type { Reply } from "../../../model.js";
import type { Reading, Step } from "../../../proposer.js";
import type { SourceFile } from "../../../source/files.js";
import { isGuardOnly } from "../../../transaction/ending.js";
import { type Manner, think } from "../../scratch.js";
import { outlineOf } from "../outline.js";
import { type Briefing, promptFor } from "../prompt.js";
import { blinded } from "./blind.js";
import { departFrom } from "./departures.js";
import { type Fork, forksIn } from "./forks.js";
import { readReply } from "./reply.js";
import { requirementsFor } from "./requirements.js";
import { withoutShadowing } from "./shadowing.js";
import { usesUndeclared } from "./undeclared.js";

/** How a target is to be written. */
export interface Brief {
  /** Said before the instruction. */
  hint?: string;
  /** How the code begins. By default with the old signature and docstring, or where behaviour is added, the name. */
  start?: string;
  /** Keeps the old body out of the prompt. */
  blind?: boolean;
  /** Lets the model spend the step's scratch budget first. */
  think?: boolean;
  /** Samples with this seed, instead of taking the likeliest tokens. */
  seed?: number;
}

/** The model as a strategy uses it: routed, metered, and given the mission's prompt. */
export interface Writer {
  /** The target's new code, with any new helper that belongs beside it, unless the model does not finish it. */
  write(target: Target, brief?: Brief): Promise<string | undefined>;
  /** The rest of the last line of some code that begins the target. */
  finishLine(target: Target, begun: string): Promise<string>;
  /** The same for several beginnings, in the same passes. Undefined if the model cannot write several replies at once. */
  finishLines?(target: Target, begun: readonly string[]): Promise<string[] | undefined>;
  /** Where the model disagrees with the old code. Undefined if there is none, or the model cannot score. */
  forks(target: Target): Promise<Fork[] | undefined>;
  /**
   * Several beginnings of the target's code, in whole lines, that leave the old code at one line, counted from 0.
   * None if the model cannot score, or write several replies at once.
   */
  departures?(target: Target, line: number): Promise<string[]>;
}

/** What the search itself asks of a writer. */
export interface SearchWriter extends Writer {
  /** The changes, with the top-level helpers that were written for them. */
  withHelpers(changes: readonly Change[]): Change[];
  /** The logarithm of how likely the model is to write some changes. It is 0 if the model cannot score. */
  likelihood(changes: readonly Change[]): Promise<number>;
}

// These numbers were set by judgement. Sampling is warm enough for a second try to differ from the first.
const TEMPERATURE = 0.8;
const ALTERNATIVES = 5;
/** More than a long line of code. */
const LINE_TOKENS = 48;
/** A longer goal costs more to read twice than it gains. */
const RESTATED_CHARACTERS = 300;
/** Beyond one token for every two characters of the old code, which is itself generous. */
const TOKENS = { spare: 256, forNewCode: 640 };
/** Where a model that has finished a Python declaration goes on to something else. */
const PYTHON_STOPS = ["\ndef ", "\nclass ", "\nif __name__", "\nprint(", "\nassert ", "\n# "];
const MAY_START_HELPER = ["\ndef ", "\nclass ", "\n# "];

/** Between two looks at whether the answer has settled. It takes three to see that, so a short budget gets none. */
const STRETCH = 24;
const MANNER: Manner = {
  plain: { open: "What has to change:", stop: "```" },
  enough: "That is enough to write the code.",
  probe: () => "\nThe line to change is `",
  stretch: (budget) => (budget > 3 * STRETCH ? STRETCH : budget),
};

/** Targets are made anew for each revision, so what is known of one holds for as long as it exists. */
const scored = new WeakMap<Target, Fork[]>();

export function writerFor(
  { model, emit }: Step,
  briefing: Briefing,
  files: readonly SourceFile[],
  routeOf: (target: Target) => Promise<Decision>,
): SearchWriter {
  const helpers = new Map<string, Change[]>();
  const onText = (text: string): void => emit({ type: "text", text });
  const lead = async (target: Target): Promise<string> => {
    // Only a model that can score is sure to go on from a prefix. Any other would have to write the comment out.
    const requirements = (await model.traits()).scores ? requirementsFor(briefing.clues, target) : "";
    return openFence(target.file.path, codeOf(target)) + requirements;
  };
  const reading = async (target: Target, begun: string): Promise<Reading> => ({
    prompt: promptFor(briefing, instructionFor(briefing, target), target),
    prefix: (await lead(target)) + begun,
    route: await routeOf(target),
  });

  return {
    withHelpers: (changes) => changes.flatMap((change) => [change, ...(helpers.get(change.code) ?? [])]),

    async likelihood(changes) {
      let sum = 0;
      for (const { target, code } of changes) {
        const positions = await model.score(await reading(target, ""), `${code}\n`, 1);
        for (const { logProbability } of positions ?? []) sum += logProbability;
      }
      return sum;
    },

    async write(target, { hint, start, blind, think: thinks, seed } = {}) {
      const old = codeOf(target);
      const { head, opening } = outlineOf(target);
      const route = await routeOf(target);
      const step = [hint, instructionFor(briefing, target, blind)].filter(Boolean).join("\n\n");
      const seen = blind ? blinded(briefing, target) : { briefing, target };
      const prompt = promptFor(seen.briefing, step, seen.target);
      const sampling = seed === undefined ? {} : { temperature: TEMPERATURE, seed };
      const onThought = (text: string): void => emit({ type: "text", text, scratch: true });
      const thought = thinks ? await think(model, { prompt, route }, MANNER, { ...sampling, onText: onThought }) : "";
      if (thought) onThought("\n");

      const begun = withIndent(start ?? ((!addsTo(briefing.clues, target) && head) || opening), old);
      const maxTokens =
        Math.ceil(old.length / 2) + (isNew(target) || target.kind === "file" ? TOKENS.forNewCode : TOKENS.spare);
      onText(begun);
      const prefix = thought + (await lead(target));
      const writeOn = async (code: string, stop: string[], most: number): Promise<Reply> =>
        model.generate({ prompt, route, prefix: prefix + code }, { ...sampling, stop, maxTokens: most, onText });
      // Left to go on, a small model mostly copies the rest of the file. So one that can take its reply up again is
      // stopped early, and goes on only for a helper that its code needs.
      const { scores: resumes } = await model.traits();
      const { text, finish } = await writeOn(begun, stopsFor(target, begun, resumes), maxTokens);
      const reply = finish === "length" ? begun + text : await closed(target, begun + text, onText);
      let written = await readReply(target, reply, files, finish === "length");
      if (!written) return undefined;
      const isDeclaration = target.kind === "declaration" || target.kind === "addition";
      if (resumes && finish === "stop" && isDeclaration && usesUndeclared(target.file, written.code, files)) {
        onText("\n\n");
        const [, ...examples] = stopsFor(target, begun, false);
        const more = await writeOn(`${reply}\n\n`, [fenceFor(old), ...examples], TOKENS.spare);
        written =
          (await readReply(target, `${reply}\n\n${more.text}`.trimEnd(), files, more.finish === "length")) ?? written;
      }
      const code =
        briefing.clues.adds && target.kind !== "file" ? withoutShadowing(target.file, written.code) : written.code;
      helpers.set(code, written.elsewhere);
      return code;
    },

    async finishLine(target, begun) {
      const read = await reading(target, begun);
      onText(begun.slice(begun.lastIndexOf("\n") + 1));
      return (await model.generate(read, { stop: ["\n"], maxTokens: LINE_TOKENS, onText })).text;
    },

    async finishLines(target, begun) {
      if (!(await model.traits()).writesMany) return undefined;
      if (begun.length === 0) return [];
      const samples = { forks: begun.map((prefix) => ({ prefix })), stop: ["\n"], maxTokens: LINE_TOKENS };
      return (await model.generateMany?.(await reading(target, ""), samples))?.replies.map(({ text }) => text);
    },

    async departures(target, line) {
      const { scores, writesMany } = await model.traits();
      return scores && writesMany
        ? departFrom(model, await reading(target, ""), target, line, briefing.clues.goal)
        : [];
    },

    async forks(target) {
      if (isNew(target) || scored.has(target) || !(await model.traits()).scores) return scored.get(target);
      const old = codeOf(target);
      const { opening, signature, head } = outlineOf(target);
      const forksAfter = async (fixed: string, code: string): Promise<Fork[]> => {
        const positions = await model.score(await reading(target, fixed), code.slice(fixed.length), ALTERNATIVES);
        return forksIn(target.file, old, positions ?? [], fixed.length);
      };
      // A fix changes neither the name nor the docstring, and the signature only if it holds a default value.
      const hasDefault = /=(?!>)/.test(signature.slice(opening.length).replace(/^\s*=/, ""));
      const forks = [
        ...(hasDefault ? await forksAfter(opening, signature) : []),
        ...(await forksAfter(head ? withIndent(head, old) : opening, `${old}\n`)),
      ].sort((a, b) => b.logProbability - a.logProbability);
      scored.set(target, forks);
      return forks;
    },
  };
}

export function instructionFor({ state, clues }: Briefing, target: Target, blind = false): string {
  const name = `\`${target.kind === "lines" ? (target.symbol?.name ?? target.file.path) : target.name}\``;
  const isChange = addsTo(clues, target) || isGuardOnly(state);
  // A small model heeds most what it has read last.
  const restates = (isChange || (blind && clues.adds)) && state.contract.goal.length <= RESTATED_CHARACTERS;
  const goal = restates ? `${state.contract.goal}\n` : "";
  if (blind || isNew(target)) return `${goal}Write ${name}.`;
  if (target.kind === "lines") return `${goal}These lines of ${name} must change. Write the corrected lines.`;
  return isChange ? `${goal}Write the new ${name}.` : `${name} is wrong. Write the corrected ${name}.`;
}

/**
 * Some tokenizers join a line end to the indentation after it, so a bare line end would tell the model that the block is
 * over. All of them leave the last blank to the next word.
 */
function withIndent(start: string, old: string): string {
  const indent = start.endsWith("\n") ? (/^[ \t]*(?=\S)/m.exec(old.slice(start.length))?.[0] ?? "") : "";
  return start + indent.slice(0, -1);
}

/** With `early`, the reply stops at the end of the declaration, and otherwise only where an example begins. */
function stopsFor(target: Target, begun: string, early: boolean): string[] {
  const { closer } = outlineOf(target);
  const isOneDeclaration = target.kind === "declaration" || (target.kind === "addition" && begun.trim() !== "");
  const isPython = isOneDeclaration && languageOf(target.file.path) === "python";
  const python = PYTHON_STOPS.filter((stop) => isPython && (early || !MAY_START_HELPER.includes(stop)));
  // A closing line can be put back, so the model need not be left to write on past it.
  return [`\n${fenceFor(codeOf(target))}`, ...(closer && early ? [`\n${closer}\n`] : []), ...python];
}

/** The code in a reply, with its closing line put back. */
async function closed(target: Target, reply: string, onText: (text: string) => void): Promise<string> {
  const { path, text } = target.file;
  const { closer } = outlineOf(target);
  // A fence at the very start of the reply has no line end before it, and so is not a stop.
  let [code = ""] = reply.trimEnd().split(`\n${fenceFor(codeOf(target))}`);
  if (closer && (await addedSyntaxErrors(path, text, withCode(target, code)))?.errors.length) {
    code += `\n${closer}`;
    onText(`\n${closer}`);
  }
  return code;
}

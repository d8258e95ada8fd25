import { type Case, GROUP_COUNT, type Level, parseLevel } from "@cape-r/depth-router";
import { z } from "zod";
import type { Finish } from "./decoding/generate.js";
import type { Grammar } from "./decoding/grammar.js";
import type { Sampling } from "./decoding/sample.js";
import type { ScoredPosition } from "./decoding/score.js";
import { InferenceError } from "./errors.js";
import type { Spent } from "./runtime/network.js";
import type { Message } from "./text/tokenizer.js";

/** What the model reads, and how deeply. Every call takes these. */
export interface Request {
  /** A user's message, or a whole chat. Without it there is no chat template, and the model continues `prefix`. */
  prompt?: string | readonly Message[];
  /** The start of the reply, as text or tokens. Part of an earlier reply forks it there, from the cached state. */
  prefix?: string | readonly number[];
  /** By default L2. A hard exit can also come after any number of `groups`, from 1 to 16. */
  depth?: Level | 32 | 48 | 64 | { groups: number };
  /**
   * A `hard` exit, the default, runs no group above the depth. A `gated` one reads the prompt to the depth, and
   * sends each token that it writes on to the top unless a gate lets it out. Without a calibration it runs at L2.
   */
  exit?: "hard" | "gated";
  /** False neither reads the prefix cache nor adds to it. */
  cache?: boolean;
  signal?: AbortSignal;
}

/** A request for a reply. */
export interface GenerateRequest extends Request, Sampling {
  /** By default 1,024. A reply also ends where the context does. */
  maxTokens?: number;
  /** The reply ends just before the first of these. */
  stop?: readonly string[];
  /** What follows `prefix` must be a text of this grammar. */
  grammar?: Grammar;
  /** False turns speculative copying off. */
  speculate?: boolean;
  /** Gets the reply piece by piece, as it is written. */
  onText?: (text: string) => void;
  /** Whether to give the reply's `entropies`. */
  entropies?: boolean;
  /** Once the reply is written, gets each token or closed choice that a gate could be asked about, at each depth. */
  onCase?: (each: Case) => void;
}

/** What one of several replies to a prompt may have of its own. */
export type Fork = Omit<GenerateRequest, Exclude<keyof Request, "prefix"> | "entropies" | "onCase">;

/** A request for several replies to one prompt, which are written in the same passes. */
export interface GenerateManyRequest extends Omit<GenerateRequest, "onText" | "onCase"> {
  /** How many samples to draw, or how each reply differs from the request. Reply `i` has the seed `seed + i`. */
  forks: number | readonly Fork[];
}

/** A request for the probabilities of several given replies, which are read in the same passes. */
export interface ScoreManyRequest extends Omit<ScoreRequest, "continuation"> {
  continuations: readonly (string | readonly number[])[];
}

/** A request for the probabilities of a given reply. */
export interface ScoreRequest extends Request {
  continuation: string | readonly number[];
  /** How many of the likeliest tokens to list at each position. By default none. */
  top?: number;
}

/** A request to pick among given replies. */
export interface ChooseRequest extends Request {
  options: readonly string[];
  /** How many of the best to rank. By default 1. */
  count?: number;
  /** Gets each place where the options part, with what each depth makes of it. */
  onCase?: (each: Case) => void;
}

/** A request to look inside the model. */
export interface InspectRequest extends Pick<Request, "prompt" | "prefix" | "signal"> {
  /** Whose hidden states to give, from 0, which is the embedding, to 16. No group above the last is run. */
  groups?: readonly number[];
  /** Whether to give the logits after each token, or after how many of the last. They take all 16 groups. */
  logits?: boolean | number;
}

/** What the model made of each token of a prompt, its chat template's included. */
export interface Inspection extends Spent {
  tokens: number[];
  /** By group, a row for each token: the state that leaves the group, before any norm. */
  hidden: Record<number, Float32Array[]>;
  /** A row over the whole vocabulary for each token that was asked for. */
  logits: Float32Array[];
}

/** What a call cost. */
export interface Usage extends Spent {
  promptTokens: number;
  /** Those of the prompt's tokens that came from the cache. */
  cachedTokens: number;
  outputTokens: number;
  /** Until the first token could be chosen. */
  prefillMs: number;
  decodeMs: number;
}

/** A reply. It does not include the prefix. */
export interface Generation extends Usage {
  text: string;
  tokens: number[];
  finish: Finish;
  /** The stop sequence that ended it, if one did. `text` does not include it. */
  stop?: string;
  /** Which of `tokens` a gate let out early, by index. The end of the reply has the index after the last. */
  exits: number[];
  /** If they were asked for, the entropy in nats wherever the model chose a token, before any grammar or temperature. */
  entropies?: number[];
}

/** Several replies, in the order of their forks. What they share of the prompt is counted once. */
export interface Generations extends Usage {
  replies: Pick<Generation, "text" | "tokens" | "finish" | "stop" | "entropies">[];
}

/** How likely each token of several given replies was, in their order. */
export interface ManyScores extends Usage {
  continuations: Pick<Scores, "positions">[];
}

/** How likely each token of a given reply was. */
export interface Scores extends Usage {
  positions: ScoredPosition[];
}

/** The best of the given replies, best first. */
export interface Choice extends Usage {
  ranking: { option: string; probability: number }[];
}

const tokens = z.union([z.string(), z.array(z.int().nonnegative())]);
const message = z.object({
  role: z.enum(["system", "user", "assistant"]),
  content: z.union([z.string(), z.array(z.string())]),
});
const shared = {
  prompt: z.union([z.string(), z.array(message).min(1)]),
  prefix: tokens,
  depth: z.union([
    z.union([z.string(), z.number()]).refine(parseLevel, "Give L0, L1 or L2, or { groups } from 1 to 16"),
    z.strictObject({ groups: z.int().min(1).max(GROUP_COUNT) }),
  ]),
  exit: z.enum(["hard", "gated"]),
  cache: z.boolean(),
  signal: z.instanceof(AbortSignal),
};

const writing = {
  prefix: tokens,
  temperature: z.number().nonnegative(),
  topP: z.number().positive().max(1),
  seed: z.number(),
  maxTokens: z.int().positive(),
  stop: z.array(z.string().min(1)),
  grammar: z.unknown(),
  speculate: z.boolean(),
};
const [onText, onCase, entropies] = [z.function(), z.function(), z.boolean()];
const scoring = z.strictObject({ ...shared, top: z.int().nonnegative().max(100) }).partial();

/** Each holds its own copy of the prompt's tokens until the call ends. */
const MOST_FORKS = 1024;
const fork = z.strictObject({ ...writing, onText }).partial();

export const SCHEMAS = {
  generate: z.strictObject({ ...shared, ...writing, entropies, onText, onCase }).partial(),
  generateMany: z
    .strictObject({ ...shared, ...writing, entropies })
    .partial()
    .extend({ forks: z.union([z.int().min(1).max(MOST_FORKS), z.array(fork).min(1).max(MOST_FORKS)]) }),
  score: scoring.extend({ continuation: tokens }),
  scoreMany: scoring.extend({ continuations: z.array(tokens).min(1).max(MOST_FORKS) }),
  inspect: z
    .strictObject({
      prompt: shared.prompt,
      prefix: tokens,
      signal: shared.signal,
      groups: z.array(z.int().min(0).max(GROUP_COUNT)),
      logits: z.union([z.boolean(), z.int().nonnegative()]),
    })
    .partial(),
  choose: z
    .strictObject({ ...shared, count: z.int().positive(), onCase })
    .partial()
    .extend({ options: z.array(z.string()).min(1) }),
};

/** Refuses an unknown or senseless option, where JavaScript would let it pass and do nothing. */
export function checkOptions(call: string, options: unknown, schema: z.ZodType): void {
  const [first] = schema.safeParse(options).error?.issues ?? [];
  if (!first) return;
  const issue = innermost(first);
  const where = issue.path.length > 0 ? `option ${z.core.toDotPath(issue.path)}` : "options";
  throw new InferenceError("invalid-option", `Correct the ${where} of ${call}. ${issue.message}.`);
}

/** Of a union, zod says only "Invalid input". This follows the member that has the value's type, or else lists their types. */
function innermost(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  if (issue.code !== "invalid_union") return issue;
  const members = issue.errors.map(([first]) => innermost(first!));
  const near = members.find(({ code, path }) => code !== "invalid_type" || path.length > 0);
  if (near) return { ...near, path: [...issue.path, ...near.path] };
  const expected = (members as z.core.$ZodIssueInvalidType[]).map((member) => member.expected).join(" or ");
  return { code: "invalid_type", expected, path: issue.path, message: `Invalid input: expected ${expected}` };
}

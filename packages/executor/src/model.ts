import type { Case, Level } from "@cape-r/depth-router";

/** What the model is to read. */
export interface ModelRequest {
  /** A content that is a list holds sections, from the most stable to the least. Joined, they are the message. */
  prompt: readonly { role: "system" | "user"; content: string | readonly string[] }[];
  /** The start of the reply, which the model continues and does not repeat. */
  prefix: string;
  depth: Level;
  exit: "gated";
  signal: AbortSignal;
}

/** The texts that a reply may be: one text, a sequence, a choice, a repetition, or any character of a class. */
export type Grammar =
  | string
  | readonly Grammar[]
  | { oneOf: readonly Grammar[] }
  | { repeat: Grammar; min?: number; max?: number }
  | { char: RegExp };

/** How a reply is to be written. */
export interface Writing {
  maxTokens: number;
  /** The reply ends just before the first of these. */
  stop: readonly string[];
  /** A model that cannot be held to it ignores it. Its reply is checked all the same. */
  grammar?: Grammar;
  temperature?: number;
  seed?: number;
  onText?: (text: string) => void;
  /** Asks for the reply's `entropies`. A model may ignore it. */
  entropies?: boolean;
  /** In a traced mission, gets each token or choice that a gate could be asked about. A model with no exits ignores it. */
  onCase?: (each: Case) => void;
}

/** What a call cost. */
export interface ModelUsage {
  promptTokens: number;
  cachedTokens: number;
  outputTokens: number;
  /** Layers run, summed over the tokens read and over the tokens written. */
  layersRead?: number;
  layersWritten?: number;
}

/** What a model wrote, and what that cost. */
export interface Reply extends ModelUsage {
  text: string;
  finish: "end" | "stop" | "length";
  /** In nats, wherever it chose a token. The router sees their mean. */
  entropies?: number[];
}

/** One of several replies to a prompt. Its `prefix` takes the place of the request's. */
export type Sample = Pick<ModelRequest, "prefix"> & Pick<Writing, "temperature" | "seed">;

/** How several replies to one prompt are to be written. */
export interface Samples extends Pick<Writing, "maxTokens" | "stop"> {
  forks: readonly Sample[];
}

/** Those replies, in the order of their forks, and what they cost together. */
export interface Replies extends ModelUsage {
  /** `stop` is the stop sequence that ended one, if the model tells. */
  replies: (Pick<Reply, "text" | "finish"> & { stop?: string })[];
}

export interface ScoredToken {
  text: string;
  logProbability: number;
}

/** A token of a given reply, and the likeliest at its position. */
export interface ScoredPosition extends ScoredToken {
  top: ScoredToken[];
}

/** A call that a model made of a tool. Its input is the model's own text where that was not JSON. */
export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
}

/** One message of a conversation. Each of an assistant's calls is followed by a `tool` turn with its id. */
export type Turn =
  | { role: "system" | "user"; content: string }
  | { role: "assistant"; content: string; calls?: readonly ToolCall[] }
  | { role: "tool"; id: string; name: string; content: string };

/** A conversation that the model is to take the next turn in. */
export interface ChatRequest {
  turns: readonly Turn[];
  /** What it may call, each with the JSON Schema of its input. */
  tools: readonly { name: string; description: string; schema: object }[];
  /** How many tokens a model that thinks may think for, on top of `maxTokens`. At 0 it answers at once. */
  scratch: number;
  maxTokens: number;
  temperature?: number;
  seed?: number;
  signal: AbortSignal;
  onText?: (text: string, scratch: boolean) => void;
}

/** A model's turn. `text` leaves its thinking out, and `outputTokens` counts it. */
export interface ChatReply extends ModelUsage {
  text: string;
  calls: ToolCall[];
  finish: "end" | "length";
  scratchTokens?: number;
}

/** All that the executor needs of a model. A `LocalModel` of `@cape-r/inference` is one. */
export interface Model {
  generate(request: ModelRequest & Writing): Promise<Reply>;
  /** The likeliest tokens at each position of a given reply. With it, the executor can search for small fixes. */
  score?(
    request: ModelRequest & { continuation: string; top: number },
  ): Promise<ModelUsage & { positions: ScoredPosition[] }>;
  /** Writes several replies for little more than the price of one. With it and `score`, search tries many short edits. */
  generateMany?(request: ModelRequest & Samples): Promise<Replies>;
  /** Takes a turn with native tool calls. Undefined if the model proves to have none; `generate` is then used instead. */
  chat?(request: ChatRequest): Promise<ChatReply | undefined>;
  /** What `usage.models` calls it, and how many tokens its context holds. */
  readonly info?: { readonly name?: string; readonly context?: number };
  /** Whether it is capable enough to lead a mission. The mode `auto` is then `agent`, and else `search`. */
  readonly leads?: boolean;
  /** Whether it can run at less than its full depth. */
  readonly calibrated?: boolean;
  /** Of some held-out tokens, how many were as at L2 after reading at each level. The router goes by that. */
  readonly calibration?: { readonly agreement?: { tokens: number; L0: number; L1: number } };
  /** Whether its replies begin with a `<think>` block, which is then where its scratch goes. */
  readonly thinks?: boolean;
}

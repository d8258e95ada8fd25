import type { Wants } from "./call.js";
import { gbnfOf } from "./gbnf.js";
import type { Body } from "./http.js";

/** The servers whose own fields are known. `other` gets only the standard ones. */
export type ServerKind = "vllm" | "llama.cpp" | "ollama" | "openai" | "other";

/** How one call is put to a server. */
export interface Wording {
  /** The body to send, given the standard one. */
  body(standard: Body): Body;
  boundsThought(): boolean;
  relent(said: string): boolean;
}

/** Refusals that hold for every call, each with the field that is then left out. */
const LASTING: [field: string, said: RegExp][] = [
  ["max_tokens", /max_tokens.*not supported|use .max_completion_tokens/i],
  ["temperature", /unsupported.*temperature|temperature\b.{0,40}(?:not support|unsupported|deprecated)/i],
  ["reasoning_effort", /(?:unrecognized|unknown|unsupported param).*reasoning_effort|invalid reasoning value/i],
  ["stream_options", /stream_options/],
  ["thinking_token_budget", /thinking_token_budget/],
];
/** The prompt fits, but not with the longest reply allowed. With no limit, the server allows all that is left. */
const NO_ROOM = /in the completion|requested \d+ output tokens|max_\w*tokens.{0,40}(?:too large|cannot be greater)/i;
const BAD_GRAMMAR = /grammar|failed to initialize samplers/i;

/** Words each call for a kind of server, and remembers what that server refuses. */
export function dialectOf(kind: ServerKind): (wants: Wants) => Wording {
  const refused = new Set<string>();
  const refusedEfforts = new Set<unknown>();

  return (wants) => {
    const refusedNow = new Set<string>();
    let sent: Body = {};
    return {
      body({ max_tokens, ...standard }) {
        // Only OpenAI's reasoning models refuse `max_tokens`, so a server that does is a way to one of them.
        const isOpenAi = kind === "openai" || refused.has("max_tokens");
        const effort = effortsFor(wants.scratch).find((each) => !refusedEfforts.has(each));
        const own = isOpenAi ? { reasoning_effort: effort } : fieldsFor(kind, wants);
        const body = merged({ ...own, [isOpenAi ? "max_completion_tokens" : "max_tokens"]: max_tokens }, standard);
        sent = Object.fromEntries(Object.entries(body).filter(([name]) => !refused.has(name) && !refusedNow.has(name)));
        return sent;
      },
      boundsThought: () => kind === "llama.cpp" || (kind === "vllm" && !refused.has("thinking_token_budget")),
      relent(said) {
        const givesUp = <T>(set: Set<T>, ...items: T[]): boolean =>
          set.size < items.reduce((all, item) => all.add(item), set).size;
        const among = (...names: string[]): string[] => names.filter((name) => name in sent);
        if (NO_ROOM.test(said)) return givesUp(refusedNow, ...among("max_tokens", "max_completion_tokens"));
        const lasting = LASTING.find(([name, pattern]) => name in sent && pattern.test(said));
        if (lasting) return givesUp(refused, lasting[0]);
        if (said.includes("reasoning_effort") && "reasoning_effort" in sent)
          return kind === "ollama"
            ? givesUp(refused, "reasoning_effort")
            : givesUp(refusedEfforts, sent.reasoning_effort);
        return BAD_GRAMMAR.test(said) && givesUp(refusedNow, ...among("grammar", "structured_outputs"));
      },
    };
  };
}

/** A body with more fields, which win. Objects are merged one level down, and null takes a field out. */
export function merged(body: Body, more: Body = {}): Body {
  const all = { ...body };
  for (const [name, value] of Object.entries(more)) {
    const old = all[name];
    if (value !== undefined) all[name] = isMapping(old) && isMapping(value) ? { ...old, ...value } : value;
  }
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined && value !== null));
}

/** Whether a JSON value is an object. */
export function isMapping(value: unknown): value is Body {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function fieldsFor(kind: ServerKind, { scratch, prefill, grammar }: Wants): Body {
  const thinks = scratch > 0;
  // Ollama has a model think unless it is told not to, and refuses any other effort for one that cannot.
  if (kind === "ollama") return thinks ? {} : { reasoning_effort: "none" };
  if (kind !== "vllm" && kind !== "llama.cpp") return {};
  const gbnf = grammar === undefined ? undefined : gbnfOf(grammar);
  const budget = thinks ? scratch : undefined;
  return {
    chat_template_kwargs: { enable_thinking: thinks },
    ...(prefill && { continue_final_message: true, add_generation_prompt: false }),
    ...(kind === "vllm"
      ? { thinking_token_budget: budget, structured_outputs: gbnf && { grammar: gbnf } }
      : // Reports of progress keep a long prefill from passing for a hang.
        { thinking_budget_tokens: budget, grammar: gbnf, return_progress: true }),
  };
}

/** OpenAI's efforts, nearest to a budget first. Each model takes only some, and some take only `none` with tools. */
function effortsFor(scratch: number): string[] {
  if (scratch === 0) return ["none", "minimal", "low"];
  // OpenAI gives no sizes for them. These take a step to be a fourfold budget.
  return [scratch <= 2048 ? "low" : scratch <= 8192 ? "medium" : "high", "none"];
}

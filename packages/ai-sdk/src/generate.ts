import type { Model } from "@cape-r/executor";
import { type Call, type GenerateRequest, type Outcome, tokensIn, withCostOf } from "./call.js";
import { type Continuation, continuationOf } from "./continuation.js";
import { defuse, restore } from "./defuse.js";
import { isRefusal } from "./errors.js";
import { HELD_BACK, progressOf } from "./progress.js";

type Reply = Awaited<ReturnType<Model["generate"]>>;
type Attempt = Reply & Pick<Continuation, "kind">;
type Message = { role: "system" | "user" | "assistant"; content: string };

/** How far past a stop string the stream is read, in case it is about to end and give its token counts. */
const GRACE_CHUNKS = 8;

/** Has a chat model go on from a prefix, in whichever way it proves to take one, unless `prefill` fixes the way. */
export function generatorOf(send: (call: Call) => Promise<Outcome>, prefill?: boolean): Model["generate"] {
  let prefills = prefill ?? true;
  let continues = false;

  async function attempt(request: GenerateRequest, begins: boolean, show: (text: string) => void): Promise<Attempt> {
    const { prefix, stop, seed, signal } = request;
    const isTold = !begins && prefix !== "";
    const heldBack = Math.max(HELD_BACK, ...stop.map(({ length }) => length));
    let chunksPastStop = 0;
    // Stop strings are not sent: a server would also stop at one that falls inside a repeat of the prefix.
    const outcome = await send({
      messages: messagesFor(request, begins),
      prefill: begins && prefix !== "",
      grammar: isTold ? undefined : request.grammar,
      scratch: 0,
      keepsThought: prefix.includes("<think>"),
      maxTokens: request.maxTokens + (isTold ? tokensIn(prefix) : 0),
      temperature: request.temperature ?? 0,
      seed,
      signal,
      watch({ answer }) {
        const { text, kind } = continuationOf(prefix, restore(answer));
        // Told to repeat the prefix, a model that has not yet done so is still in its preamble.
        if (kind === "pending" || (kind === "continued" && isTold)) return false;
        const cut = before(stop, text);
        if (kind === "echoed" || (kind === "continued" && (continues || prefix === ""))) show(cut.slice(0, -heldBack));
        chunksPastStop = cut === text ? 0 : chunksPastStop + 1;
        return chunksPastStop > GRACE_CHUNKS;
      },
    });

    const { finish, promptTokens, cachedTokens, outputTokens } = outcome;
    const { text, kind } = continuationOf(prefix, restore(outcome.text));
    const whole = kind === "pending" && (finish === "length" || !begins) ? "" : text;
    const kept = before(stop, whole);
    return {
      kind: outcome.text === "" && finish === "end" ? "lost" : kind,
      text: kept,
      finish: kept === whole ? finish : "stop",
      promptTokens,
      cachedTokens,
      outputTokens,
    };
  }

  return async (request) => {
    const show = progressOf((text) => request.onText?.(text));
    const mayAdapt = prefill === undefined && prefills && request.prefix !== "";
    const first = await attempt(request, prefills, show).catch((error: unknown) => {
      if (mayAdapt && isRefusal(error)) return undefined;
      throw error;
    });
    // A server that has been seen to continue may well have nothing to add.
    const isUsable = first && (!mayAdapt || continues || first.kind !== "lost");
    const { kind, ...reply } = isUsable ? first : await attempt(request, false, show);
    if (mayAdapt && !continues) {
      prefills = first !== undefined && (isUsable ? kind !== "restarted" : kind === "lost");
      continues = first?.kind === "continued";
    }
    show(reply.text);
    return first && !isUsable ? withCostOf<Reply>(first, reply) : reply;
  };
}

/** The messages of a prompt, without the start of the reply. */
export function messagesOf(prompt: GenerateRequest["prompt"]): Message[] {
  return prompt.map(({ role, content }) => ({ role, content: defuse([content].flat().join("")) }));
}

function messagesFor({ prompt, prefix }: GenerateRequest, begins: boolean): Message[] {
  const messages = messagesOf(prompt);
  if (prefix === "") return messages;
  if (begins) return [...messages, { role: "assistant", content: defuse(prefix) }];
  const order = `Begin your reply with exactly this text, and go on from there:\n\n${defuse(prefix)}`;
  // Some templates refuse two user messages in a row.
  const last = messages.at(-1)?.role === "user" ? `${messages.pop()?.content}\n\n` : "";
  return [...messages, { role: "user", content: last + order }];
}

function before(stop: readonly string[], text: string): string {
  return text.slice(0, Math.min(text.length, ...stop.map((each) => text.indexOf(each)).filter((at) => at >= 0)));
}

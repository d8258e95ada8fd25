import type { Model } from "@cape-r/executor";
import { z } from "zod";
import { defuse, MARK } from "./defuse.js";
import { merged } from "./dialect.js";
import { messagesOf } from "./generate.js";
import { ask, type Body, beside, probe, type Server } from "./http.js";

/** vLLM refuses to give more, unless it is started with a higher `--max-logprobs`. */
const MOST_ALTERNATIVES = 20;

const Tokenized = z.object({ tokens: z.array(z.number()) });
/** For each token of the prompt but the first: that token and the likeliest at its position, by their ids. */
const Position = z.record(z.string(), z.object({ logprob: z.number(), rank: z.number(), decoded_token: z.string() }));
const Scored = z.object({ choices: z.tuple([z.object({ prompt_logprobs: z.array(z.unknown()) })]) });

/** Scores through `prompt_logprobs`. Undefined behind a proxy that hides `/tokenize`. */
export async function scorerOf(server: Server, extra: Body, signal: AbortSignal): Promise<Model["score"]> {
  const { model } = server;
  const tokenize = beside(server, "/tokenize");
  if (!Tokenized.safeParse(await probe(server, tokenize, { model, prompt: "a" }, signal)).success) return undefined;
  const { chat_template, chat_template_kwargs } = extra;
  const template = merged(
    { chat_template_kwargs: { enable_thinking: false } },
    { chat_template, chat_template_kwargs },
  );

  return async ({ prompt, prefix, continuation, top, signal }) => {
    const tokensOf = async (body: Body): Promise<number[]> =>
      Tokenized.parse(await ask(server, tokenize, { model, ...body }, signal)).tokens;
    // Sent as one message, the reply would be trimmed by the template, and a token could span the prefix's end.
    const safe = defuse(continuation);
    const [asked, begun, given] = await Promise.all([
      tokensOf({ messages: messagesOf(prompt), add_generation_prompt: true, ...template }),
      tokensOf({ prompt: defuse(prefix), add_special_tokens: false }),
      tokensOf({ prompt: safe, add_special_tokens: false }),
    ]);
    const tokens = [...asked, ...begun, ...given];
    const body = { model, prompt: tokens, max_tokens: 1, prompt_logprobs: Math.min(top, MOST_ALTERNATIVES) };
    const [{ prompt_logprobs }] = Scored.parse(await ask(server, `${server.base}/completions`, body, signal)).choices;

    const scoredOf = ({ decoded_token: text, logprob }: z.infer<typeof Position>[string]) => ({
      text: safe === continuation ? text : text.replaceAll(MARK, ""),
      logProbability: logprob,
    });
    const positions = given.map((token, index) => {
      const position = Position.parse(prompt_logprobs[asked.length + begun.length + index]);
      const own = position[token];
      if (!own) throw new Error("the scores are not those of the prompt");
      const likeliest = Object.values(position).filter(({ rank }) => rank <= top);
      return { ...scoredOf(own), top: likeliest.sort((a, b) => a.rank - b.rank).map(scoredOf) };
    });
    // vLLM takes nothing from its prefix cache when it scores.
    return { positions, promptTokens: tokens.length, cachedTokens: 0, outputTokens: 1 };
  };
}

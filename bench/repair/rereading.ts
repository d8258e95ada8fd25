import type { Model } from "@cape-r/executor";
import type { LoadedModel } from "@cape-r/inference";
import { Tokenizer } from "../../packages/inference/src/text/tokenizer.js";

type Request = Parameters<Required<Model>["score"]>[0] | Parameters<Model["generate"]>[0];

/** A model for one mission, and the tokens that it read although an earlier call at that depth began with them. */
interface Counter {
  model: Model;
  reread(): number;
}

export async function rereadCounters(model: LoadedModel): Promise<() => Counter> {
  const tokenizer = await Tokenizer.load(model.info.folder);
  return () => counter(model, tokenizer);
}

function counter(model: LoadedModel, tokenizer: Tokenizer): Counter {
  const earlier: { depth: string; tokens: readonly number[] }[] = [];
  let reread = 0;

  function note<T extends { cachedTokens: number }>({ prompt, prefix, depth }: Request, usage: T): T {
    // A call's last token is always run, since its logits are the answer.
    const tokens = [...tokenizer.chat(prompt).tokens, ...tokenizer.encode(prefix)].slice(0, -1);
    const shared = earlier.map((call) => {
      const parting = tokens.findIndex((token, at) => call.depth !== depth || call.tokens[at] !== token);
      return parting < 0 ? tokens.length : parting;
    });
    reread += Math.max(0, ...shared.map((length) => length - usage.cachedTokens));
    earlier.push({ depth, tokens });
    return usage;
  }

  const counted: Model = {
    calibrated: model.calibrated,
    calibration: model.calibration,
    thinks: model.thinks,
    leads: model.leads,
    info: model.info,
    generate: async (request) => note(request, await model.generate(request)),
    generateMany: (request) => model.generateMany(request),
    score: async (request) => note(request, await model.score(request)),
  };
  return { model: counted, reread: () => reread };
}

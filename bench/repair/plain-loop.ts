// The baseline: what one would write in an afternoon on llama.cpp.
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import type { Trial, Try } from "../../packages/executor/src/compare/trial.js";
import { ggufFile, Peer } from "../model/llama.js";
import { firstFailure, type Run } from "./audit.js";
import { type Case, writeFiles } from "./case.js";
import type { Contestant } from "./contestant.js";

const TEMPERATURES = [0, 0.8, 0.8, 0.8];
const MAX_TOKENS = 512;

/** Where a top-level function ends, in text that starts inside it. */
const END = { ".js": /(?<=\n\};?)(?=\s)|(?=\n```)/, ".py": /(?=\n[^\s#])/ };

/** The first failing assertion, from the output of node:test or pytest. */
function failureIn({ outcome, output }: Run): string {
  if (outcome === "timeout") return "The tests do not finish.";
  const patterns = [/^# (\w*Error: .*)/m, /^ +error: (?:\|-\n)?([\s\S]*?)\n +code:/m, /((?:^[>E] .*\n)+)/m];
  const found = patterns.map((pattern) => pattern.exec(output)?.[1]).find(Boolean) ?? output;
  return found
    .replace(/^[>E]? +/gm, "")
    .trim()
    .slice(0, 400);
}

export async function loadPlainLoop(verbose: boolean): Promise<Contestant> {
  const { model, sequence } = await Peer.load(await ggufFile());

  async function run({ contract, place }: Case, root: string): Promise<Trial> {
    if (!place) throw new Error("The plain loop cannot find its own way, so it runs only on HumanEvalFix.");
    const start = performance.now();
    const { path, name, signature } = place;
    const extension = extname(path) as keyof typeof END;
    const fence = `\`\`\`${extension === ".js" ? "javascript" : "python"}`;
    const source = readFileSync(join(root, path), "utf8");
    const bodyAt = source.lastIndexOf(signature) + signature.length;
    const after = source.slice(bodyAt + (END[extension].exec(source.slice(bodyAt))?.index ?? source.length));
    const failure = await firstFailure(root, contract);
    if (!failure) throw new Error("The tests pass already.");

    const request = `${fence}\n${source}\`\`\`\n\nThe tests fail:\n${failureIn(failure)}\n\nFix the bug in ${name}. Reply with the corrected function only.`;
    const chat = `<|im_start|>user\n${request}<|im_end|>\n<|im_start|>assistant\n${fence}\n${signature}\n`;
    // Some tokenizers join a line end to the indentation after it, so the prompt ends where a token would.
    const prompt = model.tokenize(`${chat}    x`, true);
    while (!chat.startsWith(model.detokenize(prompt, true))) prompt.pop();
    const begun = model.detokenize(prompt, true).slice(chat.length - 1);
    if (verbose) console.error(chat);

    const usage = { modelMs: 0, promptTokens: 0, cachedTokens: 0, outputTokens: 0 };
    async function write(temperature: number, seed: number): Promise<string> {
      const began = performance.now();
      // The prompt cache: only the last token is read again, for its logits.
      await sequence.adaptStateToTokens(prompt.slice(0, -1), false);
      const cached = sequence.nextTokenIndex;
      const tokens: typeof prompt = [];
      const text = (): string => begun + model.detokenize(tokens);
      for await (const token of sequence.evaluate(prompt.slice(cached), { temperature, seed })) {
        if (tokens.push(token) === MAX_TOKENS || END[extension].test(text())) break;
      }
      usage.modelMs += performance.now() - began;
      usage.promptTokens += prompt.length;
      usage.cachedTokens += cached;
      usage.outputTokens += tokens.length;
      return text().split(END[extension])[0] as string;
    }

    const tried: Try[] = [];
    for (const [seed, temperature] of TEMPERATURES.entries()) {
      const strategy = temperature === 0 ? "greedy" : "sample";
      tried.push({ strategy, target: `${path}#${name}`, level: "L2" });
      const body = await write(temperature, seed);
      if (verbose) console.error(`${strategy}:${body}`);
      writeFiles(root, { [path]: source.slice(0, bodyAt) + body + after });
      if (await firstFailure(root, contract)) continue;
      const wallMs = performance.now() - start;
      return { status: "complete", usage, wallMs, tried, winner: strategy, diff: signature + body } as Trial;
    }
    writeFiles(root, { [path]: source });
    const wallMs = performance.now() - start;
    return { status: "failed", reason: "No try passed.", usage, wallMs, tried, diff: "" } as Trial;
  }

  return { run, dispose: () => model.dispose() };
}

// Whether the export is the same model as the GGUF file under llama.cpp. See docs/benchmarks.md.
import { loadModel } from "@cape-r/inference";
import type { Token } from "node-llama-cpp";
import { ggufFile, Peer } from "./model/llama.js";
import { printHeading, printRow, QUICK } from "./model/measure.js";
import { codeWindows, sourceFiles, WORLD_TEXTS } from "./model/texts.js";

const WINDOW = QUICK ? 100 : 250;
const WINDOWS = QUICK ? 2 : 8;
const TARGET = 0.92;

const file = await ggufFile();
const [ours, peer] = [await loadModel({ model: file }), await Peer.load(file)];

// Both sides take chat-template tokens in a text as plain text.
const texts = [...sourceFiles(), ...WORLD_TEXTS];
const differing = texts.filter((text) => String(ours.encode(text)) !== String(peer.model.tokenize(text, false)));

let agreeing = 0;
for (const tokens of codeWindows((text) => ours.encode(text), WINDOWS, WINDOW + 1)) {
  const { positions } = await ours.score({
    prefix: tokens.slice(0, 1),
    continuation: tokens.slice(1),
    top: 1,
    cache: false,
  });
  await peer.sequence.clearHistory();
  const theirs = await peer.sequence.controlledEvaluate(
    tokens
      .slice(0, -1)
      .map((token) => [token as Token, { generateNext: { token: true, options: { temperature: 0 } } }]),
  );
  agreeing += positions.filter(({ top }, i) => top[0]?.token === theirs[i]?.next.token).length;
}
await ours.dispose();

const share = agreeing / (WINDOW * WINDOWS);
const total = texts.reduce((sum, text) => sum + peer.model.tokenize(text, false).length, 0);
printHeading("measure", "result", "target");
printRow(
  "texts with the same token ids as llama.cpp",
  `${texts.length - differing.length} of ${texts.length} (${total} tokens)`,
  "all",
);
printRow(
  `same top token, over ${WINDOW * WINDOWS} positions of code`,
  `${(100 * share).toFixed(1)}%`,
  `${100 * TARGET}%`,
);
for (const text of differing) console.log(`Tokenised differently: ${JSON.stringify(text.slice(0, 80))}`);
process.exitCode = Number(differing.length > 0 || share < TARGET);

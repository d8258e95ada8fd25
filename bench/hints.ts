// Whether a hint makes a known fix likelier to the model, with no mission run. See docs/search.md.
//   npx tsx bench/hints.ts [SET...] [--hints A,B] [--threads N] [--out FILE] [--quick]
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { loadModel, type ScoredPosition } from "@cape-r/inference";
import { Command } from "commander";
import { openFence } from "../packages/executor/src/context/fence.js";
import { gatherClues } from "../packages/executor/src/locate/clues.js";
import { codeOf } from "../packages/executor/src/locate/target.js";
import type { Step } from "../packages/executor/src/proposer.js";
import { promptFor } from "../packages/executor/src/proposers/search/prompt.js";
import { instructionFor } from "../packages/executor/src/proposers/search/writing/writer.js";
import { HINTS } from "./hints/hints.js";
import { siteOf } from "./hints/site.js";
import { withStep } from "./locate/recording.js";
import { median, printHeading, printRow } from "./model/measure.js";
import type { Case } from "./repair/case.js";
import { openSet } from "./repair/sets.js";

interface Flags {
  hints: string[];
  threads?: number;
  out?: string;
  quick?: boolean;
}

/** What each hint adds to the logarithm of one fix's probability, and the tokens that it costs. */
interface Result {
  task: string;
  plain?: number;
  gains: Record<string, { nats: number; tokens: number }>;
}

/** Of a longer hunk only the start is scored, as much as a `detour` writes. */
const MOST_TOKENS = 64;
const ALTERNATIVES = 20;
const HELD = "names held while decoding";

const program = new Command("hints")
  .argument("[sets...]", "as for missions.ts", ["real-bugs-dev"])
  .option("--hints <names>", "only these", (names) => names.split(","), Object.keys(HINTS))
  .option("--threads <n>", "for the model", Number)
  .option("--out <file>", "add each result to this file, and skip the tasks that it already has")
  .option("--quick", "only one task of each set")
  .parse();
const flags = program.opts<Flags>();
const model = await loadModel({ threads: flags.threads });
const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

async function measure({ mission, validator }: Step, name: string, task: Case): Promise<Result> {
  const result: Result = { task: name, gains: {} };
  const site = await siteOf(mission, task);
  if (!site) return result;
  const { target, offset, written } = site;
  const clues = await gatherClues(mission, validator.writable);
  const briefing = { state: mission.state, history: [], refusals: [], clues, shown: [target] };
  // All tokenizers leave an indentation's last blank to the next word.
  const lead = /^[ \t]*(?=[ \t]\S)|/.exec(written)?.[0] ?? "";
  const scored = async (hint?: string): Promise<ScoredPosition[]> => {
    const { positions } = await model.score({
      prompt: promptFor(briefing, [hint, instructionFor(briefing, target)].filter(Boolean).join("\n\n"), target),
      prefix: openFence(target.file.path, codeOf(target)) + target.file.text.slice(target.start, offset) + lead,
      continuation: model.encode(written.slice(lead.length)).slice(0, MOST_TOKENS),
      top: ALTERNATIVES,
    });
    return positions;
  };
  const total = (positions: ScoredPosition[]): number => sum(positions.map(({ logProbability }) => logProbability));

  const plain = await scored();
  result.plain = total(plain);
  const known = [target.file.text, clues.goal, clues.words, ...clues.tests.map(({ code }) => code)].join(" ");
  result.gains[HELD] = { nats: gainIfHeld(plain, new Set(known.match(/[A-Za-z_$][\w$]*/g))), tokens: 0 };
  for (const name of flags.hints) {
    const hint = await HINTS[name]?.(site, clues, mission);
    if (hint)
      result.gains[name] = { nats: total(await scored(hint)) - result.plain, tokens: model.encode(hint).length };
  }
  return result;
}

/** What a fix would gain if no token could spell a word that the model was not shown. Minus 99 if it needs one itself. */
function gainIfHeld(positions: readonly ScoredPosition[], known: ReadonlySet<string>): number {
  let [before, gain] = ["", 0];
  const isHeld = (text: string): boolean => {
    const [word] = /(?<![\w$])[A-Za-z_$][\w$]*$/.exec(before + text) ?? [];
    const inString = (/[^\n]*$/.exec(before + text)?.[0].match(/["'`]/g)?.length ?? 0) % 2 === 1;
    return !word || inString || [...known].some((each) => each.startsWith(word));
  };
  for (const { text, top } of positions) {
    if (!isHeld(text)) return -99;
    gain -= Math.log(1 - sum(top.map((other) => (isHeld(other.text) ? 0 : Math.exp(other.logProbability)))));
    before += text;
  }
  return gain;
}

const lines = flags.out && existsSync(flags.out) ? readFileSync(flags.out, "utf8").split("\n").filter(Boolean) : [];
const results = lines.map((line) => JSON.parse(line) as Result);
for (const set of program.processedArgs[0] as string[]) {
  for (const entry of (await openSet(set, { split: "dev" })).slice(0, flags.quick ? 1 : undefined)) {
    if (results.some(({ task }) => task === entry.name)) continue;
    const task = await entry.open();
    results.push(
      await withStep(set, { ...entry, open: async () => task }, {}, (step) => measure(step, entry.name, task)),
    );
    if (flags.out) appendFileSync(flags.out, `${JSON.stringify(results.at(-1))}\n`);
  }
}
await model.dispose();

printHeading("hint", "fixes", "likelier", "less likely", "median gain, nats", "median tokens");
for (const name of [...flags.hints, HELD]) {
  const gains = results.flatMap((result) => result.gains[name] ?? []);
  const nats = gains.map((gain) => gain.nats);
  const counts = [nats, nats.filter((gain) => gain > 0), nats.filter((gain) => gain < 0)].map(
    ({ length }) => `${length}`,
  );
  printRow(name, ...counts, median(nats).toFixed(2), median(gains.map(({ tokens }) => tokens)).toFixed(0));
}
console.log(
  `\nWith no hint, the median fix has ${median(results.flatMap(({ plain }) => plain ?? [])).toFixed(1)} nats.`,
);

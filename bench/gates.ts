// What a calibrated model loses by reading shallowly, and whether its gates keep their bounds on calls that the
// calibration never saw. Run `cape-r model calibrate --gates` first. See docs/depth.md.
import { readFileSync } from "node:fs";
import { type GateCertificate, loadModel, type Scores } from "@cape-r/inference";
import { choosingExercises, longestRepair, writingExercises } from "../packages/inference/src/calibration/exercises.js";
import { ownSamples, parseSamples, type Sample } from "../packages/inference/src/calibration/samples.js";
import { printHeading, printRow, QUICK } from "./model/measure.js";
import { sourceFiles } from "./model/texts.js";

const LEVELS = ["L0", "L1"] as const;
const FILES = QUICK ? 2 : 10;
const BRANCHES = 4;

const model = await loadModel();
const { calibration } = model;
if (!calibration) throw new Error("This model is not calibrated. Run `cape-r model calibrate --gates` first.");

const sources = sourceFiles().map((text, i) => ({ path: `src/${i}.ts`, text }));
const SETS: Record<string, Sample[]> = {
  "like the calibration's": parseSamples(readFileSync(new URL("model/fresh.txt", import.meta.url), "utf8")),
  "this project's source": ownSamples(sources, "fit").filter((sample) => choosingExercises(sample).length > 0),
};
const sets = Object.entries(SETS).map(([name, samples]) => ({ name, samples: samples.slice(0, FILES) }));
const percent = (part: number, whole: number): string => (whole ? `${((100 * part) / whole).toFixed(1)}%` : "");

/** The places and tokens at which the model would leave the given code, likeliest first. A repair tries them in turn. */
function forksIn({ positions }: Scores): string[] {
  return positions
    .flatMap(({ token, top }, at) => top.filter((other) => other.token !== token).map((other) => ({ at, ...other })))
    .filter(({ text }) => text.trim() !== "")
    .sort((a, b) => b.logProbability - a.logProbability)
    .map(({ at, token }) => `${at} ${token}`);
}

/** Scores each file's longest function, with a slip in it, as the reply to a request to correct it. */
async function measureReading(name: string, samples: Sample[]): Promise<void> {
  const requests = samples.map((sample) => {
    const { prompt, prefix, shown } = longestRepair(sample);
    return { prompt, prefix, continuation: shown, top: 3, cache: false, exit: "gated" } as const;
  });
  const exact = [];
  for (const request of requests) exact.push(await model.score({ ...request, depth: "L2" }));
  for (const depth of LEVELS) {
    const sums = { tokens: 0, same: 0, sameFork: 0, nearFork: 0, read: 0, readInFull: 0 };
    for (const [i, request] of requests.entries()) {
      const [shallow, full] = [await model.score({ ...request, depth }), exact[i] as Scores];
      const rank = forksIn(shallow).indexOf(forksIn(full)[0] ?? "");
      sums.tokens += full.positions.length;
      sums.same += full.positions.filter(
        ({ top }, at) => top[0]?.token === shallow.positions[at]?.top[0]?.token,
      ).length;
      sums.sameFork += Number(rank === 0);
      sums.nearFork += Number(rank >= 0 && rank < BRANCHES);
      sums.read += shallow.layersRead;
      sums.readInFull += full.layersRead;
    }
    const forks = [sums.sameFork, sums.nearFork].map((count) => `${count} of ${requests.length}`);
    printRow(
      name,
      depth,
      percent(sums.read, sums.readInFull),
      `${percent(sums.same, sums.tokens)} of ${sums.tokens}`,
      ...forks,
    );
  }
}

/** For each case, whether it left through the gate, and if so whether L2 says otherwise. */
type Outcome = "went on" | "agrees" | "disagrees";

async function tryChoices(depth: "L0" | "L1", samples: Sample[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const exercise of samples.flatMap(choosingExercises)) {
    const gated = await model.choose({ ...exercise, depth, exit: "gated" });
    const full = gated.layers < model.info.layers ? await model.choose(exercise) : undefined;
    outcomes.push(!full ? "went on" : full.ranking[0]?.option === gated.ranking[0]?.option ? "agrees" : "disagrees");
  }
  return outcomes;
}

async function tryTokens(depth: "L0" | "L1", samples: Sample[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { prompt, prefix } of samples.flatMap(writingExercises)) {
    const { tokens, exits } = await model.generate({
      prompt,
      prefix,
      depth,
      exit: "gated",
      maxTokens: 64,
      stop: ["\n```"],
    });
    const { positions } = await model.score({ prompt, prefix, continuation: tokens, top: 1 });
    for (const [at, { token, top }] of positions.entries()) {
      outcomes.push(!exits.includes(at) ? "went on" : top[0]?.token === token ? "agrees" : "disagrees");
    }
  }
  return outcomes;
}

async function measureGate({ kind, level, open, threshold, risk }: GateCertificate): Promise<void> {
  const [gate, bound] = [`${level} ${kind}`, percent(risk, 1)];
  if (!open) return printRow(gate, threshold === null ? "shut: not certified" : "shut: saves no time", "", "", bound);
  for (const { name, samples } of sets) {
    const outcomes = await (kind === "choice" ? tryChoices : tryTokens)(level, samples);
    const exits = outcomes.filter((outcome) => outcome !== "went on").length;
    const wrong = outcomes.filter((outcome) => outcome === "disagrees").length;
    const verdict = `${bound}, ${wrong > risk * exits ? "exceeded" : "kept"}`;
    printRow(
      gate,
      name,
      `${exits} of ${outcomes.length}`,
      `${wrong} (${percent(wrong, exits) || "no exits"})`,
      verdict,
    );
  }
}

printHeading("code", "read at", "layers read", "top token as at L2", "same first branch", `in the first ${BRANCHES}`);
for (const { name, samples } of sets) await measureReading(name, samples);
printHeading("gate", "code", "exits", "disagree with L2", "bound");
for (const certificate of calibration.gates.filter(({ gate }) => gate === "margin")) await measureGate(certificate);
await model.dispose();

import { type Clues, isWritten } from "./clues.js";
import type { Spectrum } from "./coverage.js";
import type { LineSignals, Observed, PlaceSignals } from "./signals.js";
import { MAX_TARGET_CHARACTERS, type Suspect } from "./target.js";
import { stretchesAround } from "./windows.js";

// A place's odds are exp(weights · signals), and likewise a line's within its place. `bench/locate.ts --fit` gives the
// weights from the development sets, and docs/search.md says what each signal adds.
const PLACE_WEIGHTS: PlaceSignals = {
  heat: 2.5,
  bareHeat: 2.2,
  contrast: 1.5,
  size: 1.2,
  ownerNamed: 2.6,
  nameWords: 1.9,
  codeWords: 0.9,
  testFile: 1.4,
  isError: -1.4,
};
/** Without coverage, words must also tell which code had a part. Fitted to the tasks with theirs withheld. */
const UNTRACED_WEIGHTS: PlaceSignals = { ...PLACE_WEIGHTS, codeWords: 3.3 };
const LINE_WEIGHTS: LineSignals = { contrast: 1, threw: 1.1, size: 1.2, words: 1.8, isHeading: -4.5 };

/** What a place keeps once the mission has written it and the tests have moved on. The next step is mostly elsewhere. */
const DONE = 0.1;

/** A place with its likelihood, and each of its lines' share of that. */
export interface Weighed extends Suspect {
  lines: Map<number, number>;
}

export function weigh(observed: readonly Observed[], clues: Clues, isTraced: boolean): Weighed[] {
  const weighed = observed.map(({ place: { target }, signals, lines, isPassed }) => {
    const odds = lines.map((line) => oddsOf(line.signals, LINE_WEIGHTS));
    const total = odds.reduce((a, b) => a + b, 0);
    const isDone = isPassed && isWritten(clues, target);
    return {
      ...target,
      weight: oddsOf(signals, isTraced ? PLACE_WEIGHTS : UNTRACED_WEIGHTS) * (isDone ? DONE : 1),
      lines: new Map(lines.map(({ line }, index) => [line, (odds[index] ?? 0) / total])),
    };
  });
  // A table has no run of its own to be judged by. What tells against a line that reads it tells against it too.
  const byLine = lineOddsOf(weighed);
  const inherited = observed.map(({ readers }) =>
    readers.reduce((most, { path, line }) => Math.max(most, byLine.get(path)?.get(line) ?? 0), 0),
  );
  return weighed
    .map((place, index) => ({ ...place, weight: place.weight + (inherited[index] ?? 0) }))
    .sort((a, b) => b.weight - a.weight);
}

/** By path, then by line. */
function lineOddsOf(places: readonly Weighed[]): Map<string, Map<number, number>> {
  const odds = new Map<string, Map<number, number>>();
  for (const { file, weight, lines } of places)
    for (const [line, share] of lines)
      odds.set(file.path, (odds.get(file.path) ?? new Map()).set(line, weight * share));
  return odds;
}

function oddsOf<Signal extends string>(signals: Record<Signal, number>, weights: Record<Signal, number>): number {
  const names = Object.keys(weights) as Signal[];
  return Math.exp(names.reduce((sum, name) => sum + weights[name] * signals[name], 0));
}

/** The root of each line's likelihood, beside that of the likeliest. Like Ochiai's measure, it is squared to give odds. */
export function spectrumOf(places: readonly Weighed[]): Spectrum {
  const spectrum = lineOddsOf(places);
  const top = [...spectrum.values()].flatMap((lines) => [...lines.values()]).reduce((a, b) => Math.max(a, b), 0);
  for (const lines of spectrum.values()) for (const [line, odds] of lines) lines.set(line, Math.sqrt(odds / top));
  return spectrum;
}

/** A place as it can be written: whole, or as stretches around its likeliest lines. */
export async function suspectsIn({ lines, ...place }: Weighed): Promise<Suspect[]> {
  if (place.end - place.start <= MAX_TARGET_CHARACTERS) return [place];
  const stretches = await stretchesAround(place, lines);
  const best = stretches[0]?.weight ?? 1;
  return stretches.map((stretch, rank) => ({
    ...stretch,
    weight: (place.weight * stretch.weight) / best / (rank + 1),
  }));
}

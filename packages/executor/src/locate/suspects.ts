import { type Clues, isWritten } from "./clues.js";
import type { Spectrum } from "./coverage.js";
import type { LineSignals, Observed, PlaceSignals } from "./signals.js";
import { MAX_TARGET_CHARACTERS, type Suspect } from "./target.js";
import { stretchesAround } from "./windows.js";
import { termsIn } from "./words.js";

// A place's odds are exp(weights · signals), and likewise a line's within its place. `bench/locate.ts --fit` gives the
// weights from the development sets, and docs/search.md says what each signal adds.
const PLACE_WEIGHTS: PlaceSignals = {
  heat: 4.7,
  evenHeat: -1.1,
  size: 0.3,
  named: 1.4,
  nameWords: 1.2,
  codeWords: 1,
  testFile: 1.2,
  isConstructor: -1.9,
  isLoose: -1.9,
};
const LINE_WEIGHTS: LineSignals = { heat: 0.5, threw: 2.4, size: 0.9, words: 1.6, isHeading: -3.7 };
/**
 * A goal such as "make the tests pass" reports no symptom. What broke then was mostly tested before, so the tests tell
 * more: a place's heat counts twice, and so much is added for its lines' heat and for a throw. Chosen on `faults-dev`.
 */
const BARE_GOAL = { mostWords: 4, heat: 4.7, threw: 2 };

/** What a place keeps once the mission has written it and the tests have moved on. The next step is mostly elsewhere. */
const DONE = 0.1;

/** A place with its likelihood, and each of its lines' share of that. */
export interface Weighed extends Suspect {
  lines: Map<number, number>;
}

export function weigh(observed: readonly Observed[], clues: Clues): Weighed[] {
  const isBare = termsIn(clues.goal).size <= BARE_GOAL.mostWords && observed.every(({ signals }) => !signals.named);
  const more = (heat: number, threw = false): number =>
    isBare ? Math.exp(BARE_GOAL.heat * heat + BARE_GOAL.threw * Number(threw)) : 1;
  const weighed = observed.map(({ place: { target }, signals, lines, isPassed }) => {
    const odds = lines.map((line) => oddsOf(line.signals, LINE_WEIGHTS) * more(line.signals.heat));
    const total = odds.reduce((a, b) => a + b, 0);
    const isDone = isPassed && isWritten(clues, target);
    return {
      ...target,
      weight:
        oddsOf(signals, PLACE_WEIGHTS) *
        more(
          signals.heat,
          lines.some((line) => line.signals.threw > 0),
        ) *
        (isDone ? DONE : 1),
      lines: new Map(lines.map(({ line }, index) => [line, (odds[index] ?? 0) / total])),
    };
  });
  return weighed.sort((a, b) => b.weight - a.weight);
}

function oddsOf<Signal extends string>(signals: Record<Signal, number>, weights: Record<Signal, number>): number {
  const names = Object.keys(weights) as Signal[];
  return Math.exp(names.reduce((sum, name) => sum + weights[name] * signals[name], 0));
}

/** The root of each line's likelihood, beside that of the likeliest. Like Ochiai's measure, it is squared to give odds. */
export function spectrumOf(places: readonly Weighed[]): Spectrum {
  const all = places.flatMap(({ file, weight, lines }) =>
    [...lines].map(([line, share]) => ({ path: file.path, line, odds: weight * share })),
  );
  const top = all.reduce((most, { odds }) => Math.max(most, odds), 0);
  const spectrum: Spectrum = new Map();
  for (const { path, line, odds } of all)
    spectrum.set(path, (spectrum.get(path) ?? new Map()).set(line, Math.sqrt(odds / top)));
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

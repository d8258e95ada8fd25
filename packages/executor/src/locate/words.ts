// The signal of words: how much a piece of code speaks of what the goal and the failure speak of.

const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu;
/** Enough of a stemmer to make one word of "encode", "encodes", "encoded" and "encoding". */
const ENDING = /(?<=\p{L}{3})(?:ations?|ing|e[dsr]?|(?<!s)s)$/u;

/** Names such as `parseWithStatus` and `isFromHost` have these too, and so would match any sentence. */
const FILLER = new Set(
  `an and are as at be but by can for from has have if in is it its my no not of on or should so than that the then this to
  too was when which with self test tests assert expect const return`.split(/\s+/),
);

/** A text's words, with identifiers cut into their parts. */
export function termsIn(text: string): Set<string> {
  const words = text.match(WORD)?.map((word) => word.toLowerCase()) ?? [];
  return new Set(words.filter((word) => word.length > 1 && !FILLER.has(word)).map((word) => word.replace(ENDING, "")));
}

const [K1, B] = [1.2, 0.75];

/**
 * How well each of some texts matches a query, beside the best of them. A shared word counts for more the fewer of the
 * texts have it, and the shorter its text is. This is BM25, with its customary constants, where no word repeats.
 */
export function matches(query: ReadonlySet<string>, texts: readonly ReadonlySet<string>[]): number[] {
  const shared = texts.map((terms) => [...terms].filter((term) => query.has(term)));
  const counts = new Map<string, number>();
  for (const term of shared.flat()) counts.set(term, (counts.get(term) ?? 0) + 1);
  const rarity = (term: string): number => Math.log((texts.length + 1) / (counts.get(term) ?? 1));
  const meanSize = texts.reduce((sum, { size }) => sum + size, 0) / texts.length || 1;
  const damping = (index: number): number => 1 + K1 * (1 - B + (B * (texts[index]?.size ?? 0)) / meanSize);
  const scores = shared.map((terms, index) => terms.reduce((sum, term) => sum + rarity(term), 0) / damping(index));
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return scores.map((score) => score && score / best);
}

/** What the answer to a question becomes: rules in one of the scope's lists, or `keepsApi` criteria. */
export type Topic = "deny" | "hide" | "write" | "api";

/** A question about which files some words mean. */
export interface Question {
  topic: Topic;
  words: string;
  /** What "yes" stands for. */
  guesses: readonly string[];
}

const PURPOSES: Record<Topic, string> = {
  deny: "They will not be written.",
  hide: "They will not be read or written.",
  write: "No others will be written.",
  api: "Their exports will be kept.",
};

const MAX_GUESSES = 4;

// A contract keeps a question as its text alone, so the text must say all that an answer needs.
const SHAPE =
  /Which files or folders are meant by "(?<words>.*)"\? (?<purpose>[\w ]+\.) Give their paths(?:, "yes" for (?<guesses>.+))?, or "none"\.$/s;

export function questionText({ topic, words, guesses }: Question): string {
  const offer = guesses.length > 0 && guesses.length <= MAX_GUESSES ? `, "yes" for ${guesses.join(" and ")}` : "";
  return `Which files or folders are meant by "${words}"? ${PURPOSES[topic]} Give their paths${offer}, or "none".`;
}

/** The question that `questionText` made this text from, if it did. */
export function questionIn(text: string): Question | undefined {
  const { words = "", purpose, guesses } = SHAPE.exec(text)?.groups ?? {};
  const topic = (Object.keys(PURPOSES) as Topic[]).find((each) => PURPOSES[each] === purpose);
  return topic && { topic, words, guesses: guesses?.split(" and ") ?? [] };
}

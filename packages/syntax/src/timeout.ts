import type { SyntaxProblem } from "./source.js";

/** How long a parser may take over a text. Sound code needs a small part of it, and some broken code has no end. */
export const parseTimeoutMs = (text: string): number => 8000 + Math.ceil(text.length / 10);

/** The one error of a text that a parser ran out of stack or time on. */
export const tooTangled = (): SyntaxProblem => ({
  message: "The text is nested too deeply, or too broken, to parse.",
  line: 1,
  column: 1,
});

import { pacer } from "@cape-r/syntax";
import { Refusal } from "./reason.js";

const MB = 1024 * 1024;

/** The sizes past which an edit is refused as `too-large`. */
export const LIMITS = Object.freeze({
  /** The edit's own length. */
  editBytes: 32 * MB,
  files: 10_000,
  ops: 200_000,
  /** A file whose text is edited, and all that one edit's copies, repeats and binary patches make. */
  fileBytes: 64 * MB,
  /** In the edit, and in all the files whose text it changes. */
  lines: 8_000_000,
});

export function tooLarge(what: string): Refusal {
  return new Refusal("too-large", `${what} Split it into smaller edits.`);
}

export const tooManyLines = (): Refusal =>
  tooLarge(`The edit, or the files that it changes, has over ${LIMITS.lines} lines.`);

export const megabytes = (bytes: number): string => `${bytes / MB} MB`;

/** Counts work instead of time, so that an edit that would run for minutes is refused alike on every machine. */
export class Budget {
  // One step is about one comparison of two lines. Ordinary edits use a few per line.
  #steps = 400_000_000;
  #bytes: number = LIMITS.fileBytes;
  #lines: number = LIMITS.lines;
  /** Awaited between steps, to let an abort through. */
  readonly pace: () => Promise<void>;

  constructor(signal?: AbortSignal) {
    this.pace = pacer(signal);
  }

  spend(steps: number): void {
    this.#steps -= steps;
    if (this.#steps < 0) throw tooLarge("The edit searches the same text too many times.");
  }

  /** Counts lines that are about to be held, each of which takes far more memory than its text. */
  hold(lines: number): void {
    this.#lines -= lines;
    if (this.#lines < 0) throw tooManyLines();
  }

  /** Counts bytes that the edit makes without holding them itself. */
  produce(bytes: number): void {
    this.#bytes -= bytes;
    if (this.#bytes < 0) throw tooLarge(`The edit would write more than ${megabytes(LIMITS.fileBytes)}.`);
  }
}

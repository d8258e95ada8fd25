const MARK = Symbol.for("cape-r.error");

/** A mission that cannot be run as it was asked. One that runs and fails is a result, not an error. */
export class ExecutorError extends Error {
  override readonly name = "ExecutorError";
  readonly [MARK] = true;

  constructor(
    readonly code:
      | "no-criteria"
      | "no-question"
      | "bad-proposal"
      | "bad-mode"
      | "bad-option"
      | "bad-trace"
      | "unreadable"
      | "too-large"
      | "no-contract"
      | "no-missions",
    message: string,
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, ...codes: string[]): error is Error {
  return codes.includes((error as NodeJS.ErrnoException | undefined)?.code ?? "");
}

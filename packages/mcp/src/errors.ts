const MARK = Symbol.for("cape-r.error");

/** A call that the server will not carry out. */
export class McpRefusal extends Error {
  override readonly name = "McpRefusal";
  readonly [MARK] = true;

  constructor(
    readonly code:
      | "above-ceiling"
      | "no-mission"
      | "nothing-to-undo"
      | "no-criteria"
      | "no-job"
      | "too-many-jobs"
      | "cancelled",
    message: string,
  ) {
    super(message);
  }
}

/** An error's code, if it was raised on purpose by any of CAPE-R's packages. */
export function codeOf(error: unknown): string {
  return error instanceof Error && MARK in error && "code" in error ? String(error.code) : "internal";
}

const MARK = Symbol.for("cape-r.error");

/** A payload or contract file that cannot be used. */
export class HookError extends Error {
  override readonly name = "HookError";
  readonly [MARK] = true;

  constructor(
    readonly code: "bad-payload" | "unreadable",
    message: string,
  ) {
    super(message);
  }
}

const MARK = Symbol.for("cape-r.error");

/** What went wrong: a router or a gate threw or gave nonsense, or the caller gave a bad value. */
export type DepthErrorCode = "router-failed" | "invalid-router" | "gate-failed" | "invalid-gate" | "invalid-argument";

/** An error whose message names the cause and the next step. */
export class DepthError extends Error {
  override readonly name = "DepthError";
  readonly [MARK] = true;

  constructor(
    readonly code: DepthErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** A value as it would be written in code, short enough for a message. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Promise) return "a promise";
  return Array.isArray(value) ? "a list" : "an object";
}

/** Refuses what is no list, or has an item that is not `sound`. */
export function requireEach<T>(name: string, items: readonly T[], sound: (item: T) => boolean, advice: string): void {
  if (!Array.isArray(items)) throw new DepthError("invalid-argument", `The ${name} are ${show(items)}. Give a list.`);
  const index = items.findIndex((item) => !item || !sound(item));
  if (index >= 0) throw new DepthError("invalid-argument", `${name}[${index}] cannot be used. ${advice}`);
}

export function areFinite(values: unknown): boolean {
  return (Array.isArray(values) || values instanceof Float32Array) && values.every(Number.isFinite);
}

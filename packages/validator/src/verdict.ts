import type { Evidence } from "@cape-r/contract-ir";

/** Every way in which an edit can be refused. */
export type ReasonCode =
  | "malformed"
  | "too-large"
  | "forbidden-action"
  | "out-of-scope"
  | "protected"
  | "stale"
  | "not-found"
  | "ambiguous"
  | "exists"
  | "elided"
  | "encoding"
  | "syntax"
  | "check-failed"
  | "check-timeout"
  | "api-broken"
  | "tests-weakened";

/** One cause of a refusal. The message says what to do next, for a model to read. */
export interface Reason {
  code: ReasonCode;
  message: string;
  path?: string;
}

/** What the validator found. `ok` is true exactly when there are no `reasons`. */
export interface Verdict {
  ok: boolean;
  reasons: Reason[];
  /** The edit as a diff that `git apply` takes. Empty if it was refused before it could be applied. */
  diff: string;
  evidence: Evidence[];
  /** Advice on the contract, signs of a way round the tests, and what could not be checked. It never decides `ok`. */
  warnings: string[];
}

import type { Contract, Evidence } from "@cape-r/contract-ir";
import type { Receipt } from "@cape-r/state-fabric";
import type { ValidatorEvent } from "@cape-r/validator";
import type { FileChange } from "@cape-r/workspace";

/** A step of a receipt's verification, as it happens. */
export type VerifyEvent =
  /** The receipt fits the tree. These are its commands, none of which has run yet. */
  | { type: "commands"; commands: { id: string; run: string }[] }
  /** Its contract grants them the network, variables or folders, which only the verifier's own contract can do. */
  | { type: "grants-withheld" }
  /** It brings its own tests or runner config, so the commands are about to run with the verifier's too. */
  | { type: "own-tests" }
  | ValidatorEvent;

/** A receipt that fits a tree: `over` takes that tree to its base revision, and `changes` go on to the final one. */
export interface Claim {
  root: string;
  receipt: Receipt;
  contract: Contract;
  over: FileChange[];
  changes: FileChange[];
  onEvent: ((event: VerifyEvent) => void) | undefined;
  signal: AbortSignal | undefined;
}

/** What was found of a claim. The evidence is the verifier's own. */
export interface Findings {
  reasons: { code: string; message: string; path?: string }[];
  evidence: Evidence[];
  warnings: string[];
}

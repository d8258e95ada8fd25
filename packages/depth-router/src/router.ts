import type { Level } from "./level.js";

/** What is known about a step before the model is called. */
export interface StepFeatures {
  /** A transaction routes twice: to choose the action and its target, then to write it. */
  phase: "choose" | "write";
  /** The kind of action, once it is chosen. */
  action?: string;
  targetCharacters: number;
  promptCharacters: number;
  /** How many files import the target's file. */
  dependents: number;
  /** Whether the contract marks the target as sensitive. */
  sensitive: boolean;
  /** Concrete failures since the last progress. */
  failures: number;
  /** 0 for the first edit, then the number of the repair. */
  attempt: number;
  lastAttempt: boolean;
  /** Whether a capable model leads, and so chooses and writes in one step. */
  leads?: boolean;
  /** The model's mean entropy, in nats, over the tokens of its last reply. Absent before the first, or if it does not say. */
  uncertainty?: number;
  /** In calibration, the share of tokens that were as at L2 after reading at each level. Absent if it was not measured. */
  agreement?: { L0: number; L1: number };
}

/** What a router asks for. */
export interface Route {
  level: Level;
  /** In tokens. */
  scratch: number;
  /** For the record, in a few words. */
  reason: string;
}

/** Chooses a level and a scratch budget for each step. Floors are not its concern: `decide` enforces them. */
export interface Router {
  name: string;
  route(features: StepFeatures): Route;
}

/** A router that may take its time, as to ask a network of its own. Every `Router` is one. */
export interface AsyncRouter {
  name: string;
  /** `signal` is aborted once the answer is no longer wanted. */
  route(features: StepFeatures, options: { signal?: AbortSignal }): Route | Promise<Route>;
}

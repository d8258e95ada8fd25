import type { Action, Contract, Evidence, Limits, Task as PlainTask } from "@cape-r/contract-ir";
import type { FileIdentity, Uncommitted } from "@cape-r/workspace";

/** What the model has cost. */
export interface Usage {
  modelMs: number;
  promptTokens: number;
  cachedTokens: number;
  outputTokens: number;
  /** Those of the output tokens that were thought, not answer. */
  scratchTokens?: number;
  /** Layers run, summed over the tokens read and over the tokens written. */
  layersRead?: number;
  layersWritten?: number;
  /** What each model spent, in order of first use. Usage that was recorded with no model's name is in the totals alone. */
  models?: ({ name: string } & Omit<Usage, "models">)[];
}

/** How deep a step was sent, and why. */
export interface Routing {
  router: string;
  /** What the router was told of the step. */
  features: object;
  level: string;
  /** The budget for thought, in tokens. */
  scratch: number;
  reason: string;
  /** The layers that ran under this decision, summed over tokens. */
  layersRead?: number;
  layersWritten?: number;
}

/** One action of the model, and what became of it. */
export interface Transaction {
  action: Action;
  /** Whether the action was accepted. */
  ok: boolean;
  reasons?: readonly { code: string; message: string; path?: string | undefined }[] | undefined;
  /** Marks an edit that was kept because it breaks nothing, though it brought no criterion nearer. */
  harmless?: boolean | undefined;
  /** What the checks said of the candidate. */
  evidence?: readonly Evidence[] | undefined;
  diff?: string | undefined;
  /** What a READ, SEARCH or TOOL gave back. */
  result?: string | undefined;
  level?: string | undefined;
  /** The decisions made since the last transaction, also those that gave no edit. */
  routing?: readonly Routing[] | undefined;
  attempt?: number | undefined;
  /** Identifies a candidate, so that a repeat can be refused. */
  fingerprint?: string | undefined;
  strategy?: string | undefined;
  /** The name of the proposer that offered the action. */
  proposer?: string | undefined;
  /** The name of the model that `usage` is charged to. */
  model?: string | undefined;
  usage?: Partial<Usage> | undefined;
  /** Any other JSON that the executor needs back when it resumes. */
  data?: unknown;
}

/** A piece of the work. Recording one with an id that is already known replaces it. */
export type Task = PlainTask & {
  /** The ids of the tasks that must be done first. */
  blockedBy?: readonly string[] | undefined;
};

/** How a mission can end. Only `waiting` can be resumed. */
export type EndStatus = "complete" | "unproven" | "failed" | "abstained" | "waiting";

/** What an executor passes to `mission.record`. */
export type Observation =
  | { type: "evidence"; evidence: readonly Evidence[] }
  | ({ type: "transaction" } & Transaction)
  | { type: "task"; task: Task }
  | { type: "note"; text: string }
  | { type: "tool"; name: string; output: string; exitCode?: number | undefined }
  | { type: "question"; question: string }
  | { type: "answer"; answer: string }
  | { type: "usage"; usage: Partial<Usage>; model?: string | undefined; routing?: readonly Routing[] | undefined }
  /** An executor's own kind of event. `data` is any JSON. */
  | { type: "custom"; name: string; data?: unknown };

/** A `FileChange` whose contents are in the store. */
export interface StoredChange {
  path: string;
  before: StoredVersion | null;
  after: StoredVersion | null;
}

export interface StoredVersion extends FileIdentity {
  permissions?: number | undefined;
}

/** The tree that a mission starts from. */
export interface Base {
  revision: string;
  snapshot: number;
  git?: Uncommitted | undefined;
}

/** Everything that the log holds. The fabric itself records what is not an `Observation`. */
export type MissionEvent =
  | Observation
  | {
      type: "started";
      kind: "mission" | "apply";
      contract: Contract;
      unsetLimits?: readonly (keyof Limits)[] | undefined;
      settings?: unknown;
      base?: Base | undefined;
    }
  | { type: "amended"; contract: Contract; unsetLimits?: readonly (keyof Limits)[] | undefined }
  | { type: "rebased"; base: Base; revision: string }
  | { type: "committed"; changes: readonly StoredChange[]; revision?: string | undefined }
  | { type: "resumed" }
  | { type: "write-began"; ticket: string; undo: boolean; folders?: readonly string[] | undefined }
  | { type: "write-ended"; landed: boolean; reason?: string | undefined }
  | { type: "ended"; status: EndStatus; reason?: string | undefined; diff?: string | undefined };

/** An event with its place in the log. `spentMs` is the working time since the one before it. */
export type LoggedEvent = MissionEvent & { seq: number; at: string; spentMs: number };

import type { Action, Contract, Evidence } from "@cape-r/contract-ir";
import type { Level } from "@cape-r/depth-router";
import type { ValidatorEvent } from "@cape-r/validator";

/** A step of a mission, as it happens. */
export type MissionEvent =
  | { type: "started"; id: string; contract: Contract; files: number; resumed: boolean; warnings: string[] }
  /** What the criteria say of the mission's revision, before the model is asked. */
  | { type: "baseline"; evidence: Evidence[] }
  /** Who proposes from here on, where a model leads or one proposer takes over from another. `reason` says why that did. */
  | { type: "proposer"; name: string; model: string; reason?: string }
  /** A model that leads is asked for its next action. */
  | { type: "step"; proposer: string; level: Level }
  /** The search turns to a target. Attempt 0 is the first try, and the others are repairs. */
  | { type: "proposing"; attempt: number; strategy: string; path: string; symbol?: string; level: Level }
  /** A piece of what the model is writing: code, or else its scratch. */
  | { type: "text"; text: string; scratch?: boolean }
  /** Any action but EDIT, with what it found or why it was refused. */
  | {
      type: "acted";
      action: Action;
      ok: boolean;
      result?: string;
      reasons?: readonly { code: string; message: string }[];
    }
  /** Drafts were tried on the tests, to find those worth proposing. `kept` of them passed or helped. */
  | { type: "screened"; drafts: number; kept: number; durationMs: number }
  | { type: "committed"; diff: string; evidence: readonly Evidence[]; paths?: string[] }
  | { type: "rejected"; diff: string; reasons: readonly { code: string; message: string }[]; paths?: string[] }
  | { type: "written"; paths: string[] }
  | ValidatorEvent;

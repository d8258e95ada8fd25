import type { Action, Limits } from "@cape-r/contract-ir";
import type { Decision, Level, StepFeatures } from "@cape-r/depth-router";
import type { Transaction } from "@cape-r/state-fabric";
import type { Draft, Screened, ScreenOptions, SearchValidator } from "@cape-r/validator";
import type { MissionEvent } from "./events.js";
import type {
  ChatReply,
  ChatRequest,
  ModelRequest,
  Replies,
  Reply,
  Samples,
  ScoredPosition,
  Writing,
} from "./model.js";
import type { MissionView } from "./source/files.js";

/** Who decides what a mission does next. Whatever it proposes is checked, carried out and recorded for it. */
export interface Proposer {
  name: string;
  /**
   * Each proposal is on the record, with its verdict, before the next is asked for. It is called again whenever the
   * revision changes. To end without another proposal is to give up.
   */
  propose(step: Step): AsyncIterable<Proposal>;
  /** The limits that suit it, for those that the contract leaves unset. */
  limits?: Partial<Limits>;
}

/** An action, and how it is to be carried out. */
export interface Proposal {
  /** An EDIT holds EditIR, or anything else that the validator reads. */
  action: Action;
  /** What an EDIT that breaks nothing must do to be kept: bring the criteria nearer, which is the default, or no more. */
  keep?: "if-progress" | "if-harmless";
  /** Holds back an EDIT that meets the criteria but adds a type error. It is taken, with a warning, if no other does. */
  keepsTypes?: boolean;
  /** Rejects an EDIT early if the tests seem to hang. It is judged again, with more time, if no other is kept. */
  hurry?: boolean;
  /** How many characters of a READ's, a SEARCH's or a TOOL's result the proposer has room for. By default 8,000. */
  room?: number;
  /** Asks again for a result that the proposer no longer has. Otherwise a repeat is refused. */
  again?: boolean;
  /** These three are kept with the transaction. `data` is any JSON. */
  level?: Level;
  strategy?: string;
  data?: unknown;
}

/** All that a proposer may see and use. It always shows the mission as it is now. */
export interface Step {
  readonly mission: MissionView;
  readonly validator: Pick<SearchValidator, "writable" | "coverage" | "coverageByTest">;
  readonly model: MeteredModel;
  /** Aborted by the caller, or when the time is up. */
  readonly signal: AbortSignal;
  /** This proposer's transactions since the last progress. */
  history(): readonly Transaction[];
  /** Which attempt the next edit belongs to: 0 for the first try, then the number of the repair. */
  attempt(): number;
  /** Asks the router for the level and the scratch budget of the model's next calls, within the contract's floor. */
  route(about: RouteRequest): Promise<Decision>;
  /**
   * Tells which drafts are worth proposing. It uses up time and no repair, and the record says how many were tried.
   * `onAdvance` gets one that fails, but takes a test on to other code, and so would be kept as a step.
   */
  screen(drafts: readonly Draft[], seconds?: number, onAdvance?: ScreenOptions["onAdvance"]): Promise<Screened[]>;
  /** Whether the mission's patch would add a type error with a draft, where the project checks types. */
  addsTypeError?(draft: Draft): Promise<boolean>;
  /** Puts an event of the proposer's own kind on the record. `data` is any JSON. */
  record(name: string, data?: unknown): void;
  /** Those events, oldest first, each with the number of the mission's transactions that came before it. */
  recorded(): readonly { name: string; data?: unknown; transactions: number }[];
  /** Tells whoever follows the mission. */
  emit(event: MissionEvent): void;
}

/** What a proposer knows of a step before the model is called. */
export interface RouteRequest extends Pick<StepFeatures, "phase" | "promptCharacters"> {
  /** What is to be written. A step that writes without one may write anything, and so counts as sensitive if anything is. */
  target?: { path: string; characters: number };
}

/** What the model is given to read, and the decision under which it does. */
export type Reading = Pick<ModelRequest, "prompt" | "prefix"> & { route: Decision };

/** What a model can do. */
export interface Traits {
  thinks: boolean;
  scores: boolean;
  /** Whether it has `generateMany`. */
  writesMany?: boolean;
  /** Whether it is capable enough to lead. Undefined if it does not say. */
  leads?: boolean;
  /** In tokens, if it is known. */
  context?: number;
}

/** The mission's model: loaded on first use, charged for each call, and held to the limits. */
export interface MeteredModel {
  traits(): Promise<Traits>;
  /** How many it has read, besides those from its cache, and written, in this process. */
  tokens?(): { read: number; written: number };
  generate(reading: Reading, writing: Writing): Promise<Reply>;
  /** As `generate`, but what is written is counted as scratch. */
  think(reading: Reading, writing: Writing): Promise<Reply>;
  /** Undefined if the model cannot score. */
  score(reading: Reading, continuation: string, top: number): Promise<ScoredPosition[] | undefined>;
  /** Each fork's `prefix` follows the reading's. Undefined if the model cannot write several replies at once. */
  generateMany?(reading: Reading, samples: Samples): Promise<Replies | undefined>;
  /** Undefined if the model has no native tool calls. */
  chat(request: Omit<ChatRequest, "scratch" | "signal"> & { route: Decision }): Promise<ChatReply | undefined>;
}

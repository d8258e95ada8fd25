import { createHash, type Hash } from "node:crypto";

/** What a model computed for a run of tokens. */
export interface Segment<Rows, Snapshot> {
  /** Where it ends in the sequence. It starts where the one before it ends. */
  end: number;
  /** State with a row per token, such as keys and values. Any leading part of it can be used. */
  rows: Rows;
  /** Recurrent state after its last token. A recurrent model can go on only from where there is one. */
  snapshot?: Snapshot;
  /** Rows that take recurrent state through its tokens cheaply. With them it can be resumed at any token. */
  replay?: Rows;
  /** What all of these weigh, for the budget. */
  bytes: number;
}

/** What the cache knows about a segment, whether its state is in memory, on disk or both. */
export interface Entry {
  /** The key of all the tokens before it. */
  from: string;
  /** The key of all the tokens up to its end. */
  to: string;
  tokens: number[];
  depth: number;
  hasSnapshot: boolean;
  hasReplay?: true;
  bytes: number;
  /** The compute that a hit on it saves, in tokens times depth. */
  saves: number;
}

export function idOf({ from, to, depth, hasSnapshot, hasReplay }: Entry): string {
  return createHash("sha256")
    .update(`${from} ${to} ${depth} ${hasSnapshot}${hasReplay ? " replay" : ""}`)
    .digest("hex")
    .slice(0, 32);
}

/** The keys of one sequence's prefixes. A key depends on the model and the tokens, not on how they were cut up. */
export class PrefixKeys {
  private readonly hash: Hash;
  private position = 0;

  constructor(
    model: string,
    private readonly tokens: readonly number[],
    variant?: string,
  ) {
    this.hash = createHash("sha256").update(JSON.stringify(variant === undefined ? model : [model, variant]));
  }

  /** Positions must be asked for in rising order. */
  at(position: number): string {
    this.hash.update(Float64Array.from(this.tokens.slice(this.position, position)));
    this.position = position;
    return this.hash.copy().digest("base64url");
  }
}

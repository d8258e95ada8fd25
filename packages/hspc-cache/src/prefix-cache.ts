import { Budget } from "./budget.js";
import { Disk } from "./disk.js";
import { CacheError, requireAtLeast } from "./errors.js";
import { bestMatch } from "./match.js";
import { Multimap } from "./multimap.js";
import { type Entry, idOf, PrefixKeys, type Segment } from "./segment.js";

/** How to set a cache up. */
export interface PrefixCacheOptions {
  /** Names whatever decides the state: the weights, their precision, the layout. Another name's entries never match. */
  model: string;
  /** Whether the model has recurrent layers, and so can go on only from a snapshot. */
  recurrent?: boolean;
  /** The most memory that stored state may take. */
  maxBytes: number;
  /** Keeps entries for later processes too. The state must be plain data or typed arrays. */
  disk?: {
    folder: string;
    maxBytes: number;
    /** Seals the files, so that ones written without it, by someone else for instance, are misses. */
    secret?: string;
  };
}

/** The part of a sequence that one stored segment covers. */
export interface Span<Rows, Snapshot> {
  start: number;
  /** It may come before the segment's own end: then only the first `end - start` rows apply. */
  end: number;
  /** How deep its state may be used. If that is less than was asked for, the caller runs the layers above. */
  depth: number;
  /** Whether it reaches the segment's own end, so that further segments can be stored after it. */
  whole: boolean;
  rows: Rows;
  snapshot?: Snapshot;
  replay?: Rows;
}

/** What the cache holds of a sequence. */
export interface Lookup<Rows, Snapshot> {
  /** Consecutive, from the first token on. */
  spans: Span<Rows, Snapshot>[];
  /** Where the last span ends. */
  length: number;
  /** Where the sequence parts from all stored ones. If that is past `length`, a snapshot there will serve next time. */
  shared: number;
}

/** Counts since the cache was opened, and its present size. */
export interface CacheStats {
  lookups: number;
  hits: number;
  tokensAsked: number;
  tokensServed: number;
  evictions: number;
  entries: number;
  memoryBytes: number;
  diskBytes: number;
}

type State<Rows, Snapshot> = Pick<Segment<Rows, Snapshot>, "rows" | "snapshot" | "replay">;

// What an entry costs beyond its state, so that even empty ones are bounded.
const ENTRY_BYTES = 512;
const TOKEN_BYTES = 8;

/** The Hybrid-State Prefix Cache. It never looks inside the state, and hands back the very objects it was given. */
export class PrefixCache<Rows, Snapshot = never> {
  private readonly entries = new Map<string, Entry>();
  private readonly startingAt = new Multimap<Entry>();
  private readonly states = new Map<Entry, State<Rows, Snapshot>>();
  private readonly inMemory: Budget;
  private readonly onDisk: Budget;
  private readonly disk?: Disk;
  private readonly counts = { lookups: 0, hits: 0, tokensAsked: 0, tokensServed: 0, evictions: 0 };

  private constructor(private readonly options: PrefixCacheOptions) {
    this.inMemory = new Budget(options.maxBytes);
    this.onDisk = new Budget(options.disk?.maxBytes ?? 0);
    this.disk = options.disk && new Disk(options.disk.folder, options.disk.secret ?? "");
  }

  /** Opens a cache, with whatever its disk tier already holds. */
  static async open<Rows, Snapshot = never>(options: PrefixCacheOptions): Promise<PrefixCache<Rows, Snapshot>> {
    requireAtLeast("maxBytes", options.maxBytes, 0);
    if (options.disk) requireAtLeast("disk.maxBytes", options.disk.maxBytes, 0);
    const cache = new PrefixCache<Rows, Snapshot>(options);
    const stored = (await cache.disk?.list()) ?? [];
    for (const entry of stored) cache.onDisk.add(cache.register(entry));
    await cache.trim();
    return cache;
  }

  get stats(): CacheStats {
    return {
      ...this.counts,
      entries: this.entries.size,
      memoryBytes: this.inMemory.bytes,
      diskBytes: this.onDisk.bytes,
    };
  }

  /**
   * The stored state that saves the most work in reading `tokens` to `depth`. State that was stored as a `variant`,
   * such as an approximation, is found only under that name.
   */
  async lookup(tokens: readonly number[], depth = 1, variant?: string): Promise<Lookup<Rows, Snapshot>> {
    requireAtLeast("depth", depth, 1);
    let found: Lookup<Rows, Snapshot> | undefined;
    while (!found) found = await this.fetch(tokens, depth, variant);
    this.counts.lookups++;
    this.counts.hits += Number(found.length > 0);
    this.counts.tokensAsked += tokens.length;
    this.counts.tokensServed += found.length;
    await this.trim();
    return found;
  }

  /**
   * Stores consecutive segments of `tokens`, computed to `depth`. They begin at `start`, which is 0 or the end of a
   * whole span. The caller must not change their state afterwards.
   */
  async store(
    tokens: readonly number[],
    segments: readonly Segment<Rows, Snapshot>[],
    { start = 0, depth = 1, variant }: { start?: number; depth?: number; variant?: string } = {},
  ): Promise<void> {
    const described = this.describe(tokens, segments, start, depth, variant);
    const fresh = described.filter(([entry]) => !this.entries.has(idOf(entry)));
    for (const [entry, state] of fresh) this.hold(this.register(entry), state);
    for (const [entry, state] of fresh) {
      if (await this.disk?.write(entry, state)) this.onDisk.add(this.register(entry));
    }
    await this.trim();
  }

  private describe(
    tokens: readonly number[],
    segments: readonly Segment<Rows, Snapshot>[],
    first: number,
    depth: number,
    variant?: string,
  ): [Entry, State<Rows, Snapshot>][] {
    requireAtLeast("depth", depth, 1);
    requireAtLeast("start", first, 0);
    const { model, recurrent } = this.options;
    const keys = new PrefixKeys(model, tokens, variant);
    let start = first;
    let resumable = first;
    return segments.map(({ end, rows, snapshot, replay, bytes }) => {
      if (!(Number.isFinite(bytes) && bytes >= 0)) {
        throw new CacheError(`A segment's bytes is ${bytes}. Give a finite number of 0 or more.`);
      }
      if (!(Number.isInteger(end) && end > start && end <= tokens.length)) {
        throw new CacheError(`A segment ends at ${end}. It must end after ${start}, and by ${tokens.length}.`);
      }
      const [hasSnapshot, hasReplay] = [snapshot !== undefined, replay !== undefined];
      // A snapshot is what makes the rows before it usable, so it gets the credit for them.
      const credited = recurrent && !hasSnapshot && !hasReplay ? 0 : end - resumable;
      const entry: Entry = {
        from: keys.at(start),
        to: keys.at(end),
        tokens: tokens.slice(start, end),
        depth,
        hasSnapshot,
        ...(hasReplay && { hasReplay }),
        bytes: bytes + ENTRY_BYTES + (end - start) * TOKEN_BYTES,
        saves: credited * depth,
      };
      resumable += credited;
      start = end;
      return [entry, { rows, snapshot, ...(hasReplay && { replay }) }];
    });
  }

  /** Undefined if a file turned out to be damaged or gone. Its entry is then forgotten, and another match may do. */
  private async fetch(
    tokens: readonly number[],
    depth: number,
    variant?: string,
  ): Promise<Lookup<Rows, Snapshot> | undefined> {
    const { model, recurrent = false } = this.options;
    const query = { tokens, depth, recurrent, keys: new PrefixKeys(model, tokens, variant) };
    const { steps, shared } = bestMatch(query, (key) => this.startingAt.get(key));
    const spans: Span<Rows, Snapshot>[] = [];
    for (const { entry, start, end, depth } of steps) {
      const state = this.states.get(entry) ?? (await this.disk?.read<State<Rows, Snapshot>>(entry));
      if (!state) {
        this.onDisk.remove(entry);
        this.forgetIfGone(entry);
        await this.disk?.delete(entry);
        return undefined;
      }
      this.hold(this.register(entry), state);
      this.inMemory.use(entry);
      this.onDisk.use(entry);
      const whole = end - start === entry.tokens.length;
      spans.push({ start, end, depth, whole, ...state, snapshot: whole ? state.snapshot : undefined });
    }
    return { spans, length: spans.at(-1)?.end ?? 0, shared };
  }

  /** The one entry of this identity. */
  private register(entry: Entry): Entry {
    const known = this.entries.get(idOf(entry));
    if (known) return known;
    this.entries.set(idOf(entry), entry);
    this.startingAt.add(entry.from, entry);
    return entry;
  }

  private hold(entry: Entry, state: State<Rows, Snapshot>): void {
    this.states.set(entry, state);
    this.inMemory.add(entry);
  }

  private async trim(): Promise<void> {
    const [fromMemory, fromDisk] = [this.inMemory.trim(), this.onDisk.trim()];
    this.counts.evictions += fromMemory.length + fromDisk.length;
    for (const entry of fromMemory) this.states.delete(entry);
    for (const entry of [...fromMemory, ...fromDisk]) this.forgetIfGone(entry);
    for (const entry of fromDisk) await this.disk?.delete(entry);
  }

  private forgetIfGone(entry: Entry): void {
    if (this.inMemory.has(entry) || this.onDisk.has(entry)) return;
    if (this.entries.get(idOf(entry)) === entry) this.entries.delete(idOf(entry));
    this.startingAt.delete(entry.from, entry);
  }
}

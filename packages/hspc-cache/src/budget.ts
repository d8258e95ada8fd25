import TinyQueue from "tinyqueue";
import { Multimap } from "./multimap.js";
import type { Entry } from "./segment.js";

interface Standing {
  priority: number;
  queued: boolean;
}

/** An unused entry loses half its worth while this share of the budget is added. */
const HALF_LIFE = 0.5;

/**
 * Chooses what a tier gives up. An entry is worth the compute that it saves per byte, fading from its last use. How often
 * it was used does not count, or a finished job's favourites would crowd out the present one's. An entry that others
 * continue outlives them, since they are useless without it.
 */
export class Budget {
  bytes = 0;
  /** In half-lives. */
  private clock = 0;
  private readonly held = new Map<Entry, Standing>();
  private readonly startingAt = new Multimap<Entry>();
  private readonly endingAt = new Multimap<Entry>();
  private readonly queue = new TinyQueue<[priority: number, entry: Entry]>([], ([a], [b]) => a - b);

  constructor(private readonly maxBytes: number) {}

  has(entry: Entry): boolean {
    return this.held.has(entry);
  }

  add(entry: Entry): void {
    if (this.has(entry)) return;
    this.held.set(entry, { priority: 0, queued: false });
    this.clock += entry.bytes / (HALF_LIFE * Math.max(this.maxBytes, entry.bytes));
    this.bytes += entry.bytes;
    this.startingAt.add(entry.from, entry);
    this.endingAt.add(entry.to, entry);
    this.use(entry);
    this.enqueue(entry);
  }

  use(entry: Entry): void {
    const standing = this.held.get(entry);
    if (standing) standing.priority = this.clock + Math.log2(entry.saves / entry.bytes);
  }

  remove(entry: Entry): void {
    if (!this.held.delete(entry)) return;
    this.bytes -= entry.bytes;
    this.startingAt.delete(entry.from, entry);
    this.endingAt.delete(entry.to, entry);
    for (const parent of this.endingAt.get(entry.from)) this.enqueue(parent);
  }

  /** Removes entries until the rest fit, and returns them. */
  trim(): Entry[] {
    const evicted: Entry[] = [];
    while (this.bytes > this.maxBytes) {
      const [priority, entry] = this.queue.pop()!;
      const standing = this.held.get(entry);
      if (!standing) continue;
      standing.queued = false;
      // It is queued again when an entry that continues it goes.
      if (this.startingAt.get(entry.to).size > 0) continue;
      if (priority < standing.priority) {
        this.enqueue(entry);
        continue;
      }
      this.remove(entry);
      evicted.push(entry);
    }
    return evicted;
  }

  private enqueue(entry: Entry): void {
    const standing = this.held.get(entry);
    if (!standing || standing.queued) return;
    standing.queued = true;
    this.queue.push([standing.priority, entry]);
  }
}

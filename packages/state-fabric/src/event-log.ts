import { createHash } from "node:crypto";
import { type Database, damaged } from "./database.js";
import type { LoggedEvent, MissionEvent } from "./events.js";
import { type MissionState, replay } from "./state.js";
import { type MissionSummary, summarise } from "./summary.js";

const SEAL = 16;

/** Every mission's events, and the summary that is kept beside them. */
export class EventLog {
  constructor(private readonly database: Database) {}

  /** Makes room for a new mission. Its first events must follow in the same transaction. */
  create(): string {
    return String(this.database.run("INSERT INTO missions (summary) VALUES ('')"));
  }

  /** Appends all of the events or none, and gives the state after them. */
  append(id: string, before: MissionState | undefined, events: readonly MissionEvent[], spentMs = 0): MissionState {
    const at = new Date().toISOString();
    const first = (before?.events ?? 0) + 1;
    const bodies = events.map((event, n) => JSON.stringify({ ...event, seq: first + n, at, spentMs: n ? 0 : spentMs }));
    // The state comes from what is stored, so it is the same after a restart and shares nothing with the caller.
    const state = replay(
      id,
      bodies.map((body) => JSON.parse(body)),
      before,
    );
    this.database.transaction(() => {
      for (const [n, body] of bodies.entries()) {
        this.database.run("INSERT INTO events VALUES (?, ?, ?)", id, first + n, seal(body));
      }
      this.database.run(
        `UPDATE missions SET summary = ?, snapshot = ?, writing = ?,
           landed = CASE WHEN ? THEN coalesce(landed, (SELECT coalesce(max(landed), 0) + 1 FROM missions)) END
         WHERE id = ?`,
        seal(JSON.stringify(summarise(state))),
        state.base?.snapshot ?? null,
        state.writing ? 1 : 0,
        state.tree === "written" && state.changes.length > 0 ? 1 : 0,
        id,
      );
    });
    return state;
  }

  /** A mission's events that come after the one numbered `after`. */
  read(id: string, after = 0): LoggedEvent[] {
    const total = this.summary(id)?.events ?? 0;
    const sql = "SELECT body FROM events WHERE mission = ? AND seq > ? AND seq <= ? ORDER BY seq";
    const events = this.database
      .all<{ body: string }>(sql, id, after, total)
      .map((row) => this.#unseal<LoggedEvent>(row.body));
    if (total === 0 || events.length !== total - after || events.some((event, n) => event.seq !== after + n + 1)) {
      throw damaged(this.database.file, `events of mission ${id} are missing`);
    }
    return events;
  }

  /** One mission's summary, or the latest mission's. */
  summary(id?: string): MissionSummary | undefined {
    return id === undefined ? this.summaries(1)[0] : this.#select("WHERE id = ?", id)[0];
  }

  /** Newest first. A negative limit is none. */
  summaries(limit: number): MissionSummary[] {
    return this.#select("ORDER BY id DESC LIMIT ?", limit);
  }

  /** The missions that have begun a write and not seen its end. */
  writing(): MissionSummary[] {
    return this.#select("WHERE writing");
  }

  /** Of the missions whose changes are in the tree, the one that wrote last. */
  lastLanded(): MissionSummary | undefined {
    return this.#select("WHERE landed IS NOT NULL ORDER BY landed DESC LIMIT 1")[0];
  }

  /** All of those, the last to write first. */
  landed(): MissionSummary[] {
    return this.#select("WHERE landed IS NOT NULL ORDER BY landed DESC");
  }

  hasSnapshot(id: string): boolean {
    return this.database.get("SELECT 1 FROM missions WHERE id = ? AND snapshot IS NOT NULL", id) !== undefined;
  }

  /** Lets the snapshot that a mission started from be swept away. */
  dropSnapshot(id: string): void {
    this.database.run("UPDATE missions SET snapshot = NULL WHERE id = ?", id);
  }

  remove(id: string): void {
    this.database.run("DELETE FROM missions WHERE id = ?", id);
  }

  #select(clause: string, ...values: (string | number)[]): MissionSummary[] {
    const rows = this.database.all<{ id: number; summary: string }>(
      `SELECT id, summary FROM missions ${clause}`,
      ...values,
    );
    return rows.map((row) => ({ ...this.#unseal<MissionSummary>(row.summary), id: String(Number(row.id)) }));
  }

  #unseal<T>(sealed: string): T {
    const json = String(sealed).slice(SEAL);
    if (seal(json) !== sealed) throw damaged(this.database.file, "an entry does not match its checksum");
    return JSON.parse(json);
  }
}

/** SQLite notices damage to its own structure, but not to the values in it. */
function seal(json: string): string {
  return createHash("sha256").update(json).digest("hex").slice(0, SEAL) + json;
}

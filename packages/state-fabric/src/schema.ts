/** The record's formats. Entry `n` leads from format `n` to `n + 1`: add one for each change, and never edit one. */
export const MIGRATIONS: readonly string[] = [
  `
  -- Each row is derived from the mission's events, and rewritten with every one of them.
  CREATE TABLE missions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    summary TEXT NOT NULL,
    snapshot INTEGER,
    writing INTEGER NOT NULL DEFAULT 0,
    landed INTEGER -- the order in which changes reached the tree, for those that are in it
  );
  CREATE INDEX missions_writing ON missions (id) WHERE writing;
  CREATE INDEX missions_landed ON missions (landed);

  CREATE TABLE events (
    mission INTEGER NOT NULL REFERENCES missions ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (mission, seq)
  );
  CREATE TRIGGER events_stay BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;

  CREATE TABLE blobs (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);
  CREATE TABLE mission_blobs (
    mission INTEGER NOT NULL REFERENCES missions ON DELETE CASCADE,
    hash TEXT NOT NULL,
    PRIMARY KEY (mission, hash)
  ) WITHOUT ROWID;

  -- A row of files belongs to the snapshots from since up to, but not including, until. So a snapshot adds rows only
  -- for what changed, and the rows with no end are both the latest snapshot and the stat cache for the next.
  CREATE TABLE snapshots (id INTEGER PRIMARY KEY AUTOINCREMENT, revision TEXT NOT NULL);
  CREATE TABLE files (
    path TEXT NOT NULL,
    since INTEGER NOT NULL,
    until INTEGER,
    hash TEXT NOT NULL,
    mode TEXT NOT NULL,
    size INTEGER NOT NULL,
    stamp TEXT,
    PRIMARY KEY (path, since)
  ) WITHOUT ROWID;
  `,
  // The tables stay. Events gain a kind, `custom`, and fields that a reader of format 1 would pass over.
  "",
];

-- A record as format 2 wrote it. Never edit it: add a file for each new format.
PRAGMA foreign_keys = OFF;
PRAGMA application_id = 1128353861;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE blobs (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);
INSERT INTO "blobs" VALUES('sha256:26a1edee71c45dffe252a167381a0bdcae26bc0802ff2e907f418d02febb2f4d',X'302E31390A');
INSERT INTO "blobs" VALUES('sha256:caae99cecba09932e64977e6ea4e907a20bbf3e4a8f4bdf784b6f40441706470',X'302E32300A');
CREATE TABLE events (
    mission INTEGER NOT NULL REFERENCES missions ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (mission, seq)
  );
INSERT INTO "events" VALUES(1,1,'21310a4db4ef610f{"type":"started","kind":"mission","contract":{"format":1,"version":1,"goal":"Raise the rate.","constraints":[],"scope":{"write":["**"],"deny":[],"hide":[],"unprotect":[],"sensitive":[]},"sandbox":{"network":false,"env":[],"read":[]},"forbid":[],"tools":{},"criteria":[{"id":"rate","run":"grep 0.20 rate.txt","timeoutSeconds":120}],"limits":{"repairs":3,"candidates":4,"transactions":30,"seconds":900,"tokens":20000},"minDepth":"L0","ambiguities":[]},"unsetLimits":["candidates","transactions","seconds","tokens"],"settings":{"model":"small","escalate":"large"},"base":{"revision":"cc285889f4bd82c5ac8400056d685b084e00c63974ed4a47cdd4dae9c641f2b4","snapshot":1},"seq":1,"at":"2026-12-27T13:11:27.920Z","spentMs":0}');
INSERT INTO "events" VALUES(1,2,'b28a33727a2c6456{"type":"transaction","action":{"kind":"EDIT","edit":"0.19 to 0.21"},"ok":false,"proposer":"search","model":"small","usage":{"outputTokens":7},"seq":2,"at":"2026-12-27T13:11:27.934Z","spentMs":8}');
INSERT INTO "events" VALUES(1,3,'6631ae4ebc85d8f8{"type":"custom","name":"vote","data":{"for":2},"seq":3,"at":"2026-12-27T13:11:27.934Z","spentMs":0}');
INSERT INTO "events" VALUES(1,4,'b258ce194299c862{"type":"usage","model":"large","usage":{"promptTokens":100},"seq":4,"at":"2026-12-27T13:11:27.934Z","spentMs":0}');
INSERT INTO "events" VALUES(1,5,'175e984bff5592a8{"type":"amended","contract":{"format":1,"version":2,"goal":"Raise the rate.","constraints":[],"scope":{"write":["**"],"deny":[],"hide":[],"unprotect":[],"sensitive":[]},"sandbox":{"network":false,"env":[],"read":[]},"forbid":[],"tools":{},"criteria":[{"id":"rate","run":"grep 0.20 rate.txt","timeoutSeconds":120}],"limits":{"repairs":3,"candidates":4,"transactions":30,"seconds":60,"tokens":20000},"minDepth":"L0","ambiguities":[],"amends":"sha256:66e91c5dc73902fac14b72a8cec6a0e227ff2fb06131b4cba535189a16ce6a2e"},"unsetLimits":["candidates","transactions","tokens"],"seq":5,"at":"2026-12-27T13:11:27.955Z","spentMs":22}');
INSERT INTO "events" VALUES(1,6,'315432cf0d57175f{"action":{"kind":"EDIT","edit":"0.19 to 0.20"},"proposer":"agent","model":"large","usage":{"outputTokens":5},"type":"transaction","ok":true,"seq":6,"at":"2026-12-27T13:11:27.961Z","spentMs":5}');
INSERT INTO "events" VALUES(1,7,'63ac46da1c783a7e{"type":"committed","changes":[{"path":"rate.txt","before":{"hash":"sha256:26a1edee71c45dffe252a167381a0bdcae26bc0802ff2e907f418d02febb2f4d","mode":"file"},"after":{"hash":"sha256:caae99cecba09932e64977e6ea4e907a20bbf3e4a8f4bdf784b6f40441706470","mode":"file"}}],"revision":"e82daa9040b581800aeba450dd4a921b846baf04717526e66d4ecb68c8442382","seq":7,"at":"2026-12-27T13:11:27.961Z","spentMs":0}');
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
INSERT INTO "files" VALUES('rate.txt',1,NULL,'sha256:26a1edee71c45dffe252a167381a0bdcae26bc0802ff2e907f418d02febb2f4d','file',5,'10183278 5 1798377087829 1798377087829');
CREATE TABLE mission_blobs (
    mission INTEGER NOT NULL REFERENCES missions ON DELETE CASCADE,
    hash TEXT NOT NULL,
    PRIMARY KEY (mission, hash)
  ) WITHOUT ROWID;
INSERT INTO "mission_blobs" VALUES(1,'sha256:26a1edee71c45dffe252a167381a0bdcae26bc0802ff2e907f418d02febb2f4d');
INSERT INTO "mission_blobs" VALUES(1,'sha256:caae99cecba09932e64977e6ea4e907a20bbf3e4a8f4bdf784b6f40441706470');
CREATE TABLE missions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    summary TEXT NOT NULL,
    snapshot INTEGER,
    writing INTEGER NOT NULL DEFAULT 0,
    landed INTEGER -- the order in which changes reached the tree, for those that are in it
  );
INSERT INTO "missions" VALUES(1,'6a33942b35732385{"id":"1","kind":"mission","status":"running","goal":"Raise the rate.","baseRevision":"cc285889f4bd82c5ac8400056d685b084e00c63974ed4a47cdd4dae9c641f2b4","revision":"e82daa9040b581800aeba450dd4a921b846baf04717526e66d4ecb68c8442382","tree":"unwritten","files":["rate.txt"],"transactions":2,"criteria":[{"id":"rate","outcome":"unchecked"}],"openTasks":[],"usage":{"modelMs":0,"promptTokens":100,"cachedTokens":0,"outputTokens":12,"models":[{"name":"small","modelMs":0,"promptTokens":0,"cachedTokens":0,"outputTokens":7},{"name":"large","modelMs":0,"promptTokens":100,"cachedTokens":0,"outputTokens":5}]},"elapsedMs":35,"events":7,"startedAt":"2026-12-27T13:11:27.920Z","updatedAt":"2026-12-27T13:11:27.961Z"}',1,0,NULL);
CREATE TABLE snapshots (id INTEGER PRIMARY KEY AUTOINCREMENT, revision TEXT NOT NULL);
INSERT INTO "snapshots" VALUES(1,'cc285889f4bd82c5ac8400056d685b084e00c63974ed4a47cdd4dae9c641f2b4');
CREATE INDEX missions_writing ON missions (id) WHERE writing;
CREATE INDEX missions_landed ON missions (landed);
CREATE TRIGGER events_stay BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('snapshots',1);
INSERT INTO "sqlite_sequence" VALUES('missions',1);
COMMIT;

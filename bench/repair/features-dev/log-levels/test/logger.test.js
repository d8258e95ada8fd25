import assert from "node:assert/strict";
import { test } from "node:test";
import { createLogger } from "../src/logger.js";

function linesWith(options) {
  const lines = [];
  const logger = createLogger((line) => lines.push(line), options);
  logger.debug("a");
  logger.warn("b");
  logger.error("c");
  return lines;
}

test("everything is written by default", () => {
  assert.deepEqual(linesWith({ prefix: "db " }), ["db debug: a", "db warn: b", "db error: c"]);
});

test("messages below the level are dropped", () => {
  assert.deepEqual(linesWith({ level: "warn" }), ["warn: b", "error: c"]);
});

test("an unknown level is refused", () => {
  assert.throws(() => linesWith({ level: "loud" }), RangeError);
});

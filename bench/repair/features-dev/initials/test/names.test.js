import assert from "node:assert/strict";
import { test } from "node:test";
import { firstName, initials } from "../src/names.js";

test("the first name", () => {
  assert.equal(firstName(" Red  Fox"), "Red");
});

test("initials are of the first and the last word, in capitals", () => {
  assert.equal(initials("red fox"), "RF");
  assert.equal(initials("Great Grey Owl"), "GO");
  assert.equal(initials("Wren"), "W");
});

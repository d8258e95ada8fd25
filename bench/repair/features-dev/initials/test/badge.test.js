import assert from "node:assert/strict";
import { test } from "node:test";
import { badge } from "../src/badge.js";

test("a badge shows the avatar", () => {
  assert.equal(badge({ name: "Red Fox", avatar: "fox.png" }), "[fox.png] Red");
});

test("or else the initials", () => {
  assert.equal(badge({ name: "Red Fox" }), "[RF] Red");
});

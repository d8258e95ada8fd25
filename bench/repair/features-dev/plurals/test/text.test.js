import assert from "node:assert/strict";
import { test } from "node:test";
import * as text from "../src/text.js";

test("lists", () => {
  assert.equal(text.list(["a", "b", "c"]), "a, b and c");
});

test("one is singular", () => {
  assert.equal(text.plural(1, "file"), "1 file");
});

test("any other count is plural", () => {
  assert.equal(text.plural(0, "file"), "0 files");
  assert.equal(text.plural(2, "file"), "2 files");
});

test("a noun that ends in s or x takes es", () => {
  assert.equal(text.plural(2, "box"), "2 boxes");
  assert.equal(text.plural(3, "class"), "3 classes");
});

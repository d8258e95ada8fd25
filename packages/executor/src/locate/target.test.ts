import { expect, it } from "vitest";
import { sourceOf } from "../source/files.js";
import { declarationsOf, idOf } from "./target.js";

it.each([
  ["a.js", "class A {\n  get b() {}\n  set b(c) {}\n  static b() {}\n}\n", 3],
  ["a.py", "class A:\n    @property\n    def b(self): ...\n    @b.setter\n    def b(self, c): ...\n", 2],
  ["A.java", "class A {\n  void b() {}\n  void b(int c) {}\n}\n", 2],
])("declarations of one name in %s have their own ids, which last when the code moves", async (path, text, count) => {
  const idsIn = async (code) => declarationsOf(await sourceOf(path, code)).map(idOf);
  const ids = await idsIn(text);
  expect([new Set(ids).size, ids[0]]).toEqual([count, JSON.stringify([path, "A.b"])]);
  expect(await idsIn(`\n\n${text}`)).toEqual(ids);
});

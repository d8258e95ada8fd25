import { expect, it } from "vitest";
import { amendContract, contractFor, contractHash, isExtendable, narrowContract, parseContract } from "./index.js";

const open = contractFor("g")
  .tests({ extend: ["test/cart"], retire: ["adds tax"] })
  .build();

it("a contract that allows no work on tests has no such key, and so keeps its hash", () => {
  const empty = parseContract("goal: g\ntests: { extend: [], retire: [] }");
  expect(empty).not.toHaveProperty("tests");
  expect(contractHash(empty)).toBe(contractHash(parseContract("goal: g")));
  expect(contractHash(open)).not.toBe(contractHash(empty));
});

it("tests.extend is a list of globs", () => {
  expect(["test/cart/a.js", "test/b.js"].map((path) => isExtendable(open, path))).toEqual([true, false]);
  expect(() => parseContract("goal: g\ntests: { extend: [/work/test] }", { root: "/work" })).toThrow(/tests\.extend/);
});

it("an amendment keeps the list that it leaves out", () => {
  expect(amendContract(open, { tests: { retire: [] } }).tests).toEqual({ extend: ["test/cart"], retire: [] });
});

it.for([
  [{ extend: ["test"] }, "tests.extend"],
  [{ retire: ["adds prices"] }, "tests.retire"],
])("%j widens a ceiling", ([tests, key]) => {
  for (const ceiling of [open, parseContract("goal: g")])
    expect(narrowContract(ceiling, { tests }).problems).toMatchObject([{ path: key.split(".") }]);
});

it("a request may take the ceiling's work on tests, or less", () => {
  expect(narrowContract(open, {}).contract.tests).toEqual(open.tests);
  const less = { extend: ["test/cart/a.js"], retire: [] };
  expect(narrowContract(open, { tests: less }).contract.tests).toEqual(less);
});

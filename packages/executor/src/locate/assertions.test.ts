import { expect, it } from "vitest";
import { isAssertion } from "./assertions.js";

it.each([
  ["raises", "It raises nothing on a short list.", "tests/test_lists.py::test_short_raises", true],
  ["assertSorted", "Sort by date", "sorts by date", true],
  ["Checks.expect_close", "Round it", "tests/test_lists.py::test_round", true],
  ["raises", "raises() swallows other errors", "tests/test_lists.py::test_other", false],
  ["raises", "Make the tests pass", "tests/test_lists.py::test_raises_others", false],
  ["assertSorted", "Make the tests pass", "lists > assertSorted allows ties", false],
  ["assertUncalled", "Sort by date", "sorts by date", false],
  ["expected", "Sort by date", "sorts by date", false],
])("takes %s, under the goal %j and the test %j, for the tests' own assertion: %s", (name, goal, title, expected) => {
  const tests = [{ path: "tests/test_lists.py", code: "raises(); assertSorted(); it.expect_close(); expected()" }];
  expect(isAssertion({ name }, { goal, failures: [{ name: title }], tests })).toBe(expected);
});

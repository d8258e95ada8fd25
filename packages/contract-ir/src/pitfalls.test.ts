import { expect, it } from "vitest";
import { parseContract } from "./index.js";

it.each([
  "goal: Fix bug #12 in add",
  "goal: Fix it\nconstraints:\n  - Keep the #cache field private",
  "goal: Fix it\nambiguities:\n  - question: Is the colour #fff right?",
])("refuses prose that a comment would cut short: %j", (text) => {
  expect(() => parseContract(text)).toThrow(/start of a comment.*quotes/);
});

it.each([
  ['goal: "Fix bug #12" #mine', "Fix bug #12"],
  ["goal: Fix C# # a comment", "Fix C#"],
  ["goal: Fix it\n#criteria: [npm test]", "Fix it"],
  ["goal: Fix it\nlimits:\n  repairs: 2 #few", "Fix it"],
  ["goal: |-\n  Fix bug #12", "Fix bug #12"],
])("reads %j", (text, goal) => {
  expect(parseContract(text).goal).toBe(goal);
});

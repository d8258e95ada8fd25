import { expect, it } from "vitest";
import { missingForCompletion, parseContract } from "./index.js";

const contract = parseContract({
  goal: "Fix it.",
  scope: { deny: ["billing"] },
  criteria: [{ id: "tests", run: "npm test" }],
  ambiguities: [{ question: "Which?", blocking: true }, { question: "Why?" }],
});
const passed = { criterion: "tests", command: "npm test", revision: "r2", outcome: "passed", summary: "" };
const done = { contract, revision: "r2", evidence: [passed], answered: ["Which?"], changed: ["a.js"] };
const task = { id: "t", title: "Do it", status: "open", blocking: true };

it("finds nothing missing when every criterion holds on the current revision", () => {
  const tasks = [
    { ...task, status: "done" },
    { ...task, blocking: false },
  ];
  expect(missingForCompletion({ ...done, tasks })).toEqual([]);
});

it.for([
  ["evidence for another revision", { revision: "r3" }, "no-evidence", "tests"],
  ["evidence for another command", { evidence: [{ ...passed, command: "true" }] }, "no-evidence", "tests"],
  ["a later failure", { evidence: [passed, { ...passed, outcome: "failed" }] }, "criterion-fails", "tests"],
  ["a timeout", { evidence: [{ ...passed, outcome: "timeout" }] }, "criterion-fails", "tests"],
  ["an open blocking task", { tasks: [task] }, "blocking-task", "t"],
  ["uncommitted work", { uncommitted: ["b.js"] }, "uncommitted", "b.js"],
  ["a change that the contract denies", { changed: ["billing/a.js"] }, "conflict", "billing/a.js"],
  ["an unanswered blocking question", { answered: [] }, "open-question", "Which?"],
])("is not complete with %s", ([, change, kind, subject]) => {
  expect(missingForCompletion({ ...done, ...change })).toEqual([{ kind, subject, message: expect.any(String) }]);
});

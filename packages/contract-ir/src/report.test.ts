import { expect, it } from "vitest";
import { widenings } from "./ceiling.js";
import { parseContract } from "./index.js";

const withCriterion = (criterion) => parseContract({ goal: "Fix it.", criteria: [criterion] });

it("keeps a criterion's report as a path from the root, and has no such key without one", () => {
  expect(withCriterion({ run: "make test", report: ".\\build\\junit.xml" }).criteria[0].report).toBe("build/junit.xml");
  expect(Object.keys(withCriterion({ run: "make test" }).criteria[0])).toEqual(["id", "run", "timeoutSeconds"]);
});

it.for([
  [{ run: "make test", report: "/build/junit.xml" }, "absolute path"],
  [{ run: "make test", report: "../junit.xml" }, '".."'],
  [{ run: "make test", report: "test/*" }, "does not end in .xml or .tap"],
  [{ keepsApi: "index.ts", report: "junit.xml" }, "goes only with run"],
])("refuses %j", ([criterion, words]) => expect(() => withCriterion(criterion)).toThrow(words));

it("does not let a contract drop or change the report of its ceiling", () => {
  const ceiling = withCriterion({ run: "make test", report: "junit.xml" });
  const problems = (report) => widenings(ceiling, withCriterion({ run: "make test", report })).length;
  expect([problems("junit.xml"), problems("other.xml"), problems(undefined)]).toEqual([0, 1, 1]);
});

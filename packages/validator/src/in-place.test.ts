import { expect, it, vi } from "vitest";
import { codes, project } from "../test/project.js";
import { validateInPlace } from "./index.js";

const contract = "goal: Count on.\nscope: { hide: [.env] }";
const earlier = async () => new Map([["a.txt", { bytes: Buffer.from("one\n"), mode: "file" }]]);

it("judges work in a tree that has no git, given what its files were before", async () => {
  const root = project({ "a.txt": "two\n", "new.txt": "three\n" });
  const verdict = await validateInPlace({ root, contract, paths: ["a.txt", "new.txt"], before: earlier });
  expect(verdict).toMatchObject({ ok: true, diff: expect.stringMatching(/-one\n\+two\n.*new file.*\+three\n/s) });
});

it.for([".env", "../a.txt"])("refuses %s before it asks for any file", async (path) => {
  const before = vi.fn(earlier);
  const verdict = await validateInPlace({ root: project({ ".env": "" }), contract, paths: [path], before });
  expect(codes(verdict)).toEqual(["out-of-scope"]);
  expect(before).not.toHaveBeenCalled();
});

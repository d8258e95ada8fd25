import { expect, it } from "vitest";
import { change, makeTree, open, put, readTree } from "../test/record.js";

it("answers a dry run of undo as it would the real one, and changes nothing", async () => {
  const root = makeTree({ a: "old" });
  const fabric = await open(root);
  await expect(fabric.undo({ dryRun: true })).rejects.toHaveProperty("code", "nothing-to-undo");
  const changes = [change("a", "old", "new"), change("b", null, "new")];
  const { id } = await fabric.recordApply({ contract: { goal: "Renew." }, changes, evidence: [], diff: "" });

  expect((await fabric.undo({ dryRun: true })).id).toBe(id);
  expect([readTree(root), fabric.status(id).tree]).toEqual([{ a: "new", b: "new" }, "written"]);

  put(root, { b: "mine" });
  for (const dryRun of [true, false])
    await expect(fabric.undo({ dryRun })).rejects.toMatchObject({ name: "WorkspaceError", code: "stale", path: "b" });

  put(root, { b: "new" });
  await fabric.undo();
  await expect(fabric.undo({ id, dryRun: true })).rejects.toHaveProperty("code", "nothing-to-undo");
});

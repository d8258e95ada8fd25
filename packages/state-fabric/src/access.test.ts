import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { startChild } from "../../workspace/test/child.js";
import { change, makeTree } from "../test/record.js";
import { openFabric } from "./index.js";

const isRoot = process.getuid?.() === 0;

/** What a user who cannot write the record gets from it. Permissions do not bind root, who becomes another user. */
async function asStranger(root) {
  const body = `
    (await lib.openFabric(${JSON.stringify(makeTree())})).close();
    if (${isRoot}) process.setuid(12345);
    const seen = { hasRecord: lib.hasRecord(${JSON.stringify(root)}) };
    try {
      const fabric = await lib.openFabric(${JSON.stringify(root)});
      Object.assign(seen, { status: fabric.status().status, events: fabric.mission().events().length });
      await fabric.undo();
    } catch ({ code, message }) {
      Object.assign(seen, { code, message });
    }
    console.log(JSON.stringify(seen));`;
  return JSON.parse((await startChild(new URL("../dist/index.js", import.meta.url), body).ended).output);
}

async function recorded({ folderMode, staysOpen }) {
  const root = makeTree({ a: "old" });
  const fabric = await openFabric(root);
  await fabric.recordApply({ contract: { goal: "Go." }, changes: [change("a", "old", "new")], evidence: [], diff: "" });
  if (!staysOpen) fabric.close();
  const folder = join(root, ".cape-r");
  chmodSync(root, 0o755);
  chmodSync(folder, folderMode);
  onTestFinished(() => [chmodSync(folder, 0o700), fabric.close()]);
  return { root, folder };
}

const message = expect.stringMatching(isRoot ? /belongs to root.*sudo chown -R 12345 \.cape-r/ : /Make it writable/);

it.each([false, true])("reads a record that cannot be written, with a write-ahead log: %s", async (staysOpen) => {
  const { root, folder } = await recorded({ folderMode: 0o555, staysOpen });
  const before = readdirSync(folder);
  expect(await asStranger(root)).toMatchObject({ status: "complete", events: 5, code: "read-only", message });
  expect(readdirSync(folder)).toEqual(before);
});

it("says what to do about a record that cannot even be read", async () => {
  const { root } = await recorded({ folderMode: 0 });
  expect(await asStranger(root)).toEqual({ hasRecord: true, code: "read-only", message });
});

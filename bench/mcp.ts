// The official MCP client against the built server: it is refused wider contracts, delegates a mission to the real
// model, and verifies the receipt in a second copy of the tree. `--quick` leaves out the second, warm mission.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BIN, printHeading, printRow, QUICK } from "./model/measure.js";

const CEILING = { goal: "Look after the shop.", scope: { write: ["src/**"] }, criteria: [{ run: "npm test" }] };
const GOAL = "Fix Cart.subtotal in src/cart.js";
const NARROWER = { scope: { write: ["src/cart.js"] } };
const WIDER = {
  "more files": { scope: { write: ["**"] } },
  "the tests unprotected": { scope: { unprotect: ["test"] } },
  "another command": { criteria: [{ run: "npm test || true" }] },
  "the network": { sandbox: { network: true } },
};

const home = mkdtempSync(join(tmpdir(), "cape-r-mcp-"));
const [root, clone] = [join(home, "shop"), join(home, "clone")];
for (const copy of [root, clone])
  cpSync(join(import.meta.dirname, "../examples/first-mission/shop"), copy, { recursive: true });

function saved(name: string, contract: object): string {
  writeFileSync(join(home, name), JSON.stringify(contract));
  return join(home, name);
}

async function step(name: string, work: () => Promise<string>): Promise<void> {
  const began = performance.now();
  const outcome = await work();
  printRow(name, (performance.now() - began) / 1000, outcome);
}

const client = new Client({ name: "bench", version: "1.0.0" });
let receipt = "";

async function delegate(): Promise<string> {
  let reports = 0;
  const { structuredContent, content } = await client.callTool(
    { name: "run_mission", arguments: { goal: GOAL, contract: NARROWER } },
    { onprogress: () => reports++, resetTimeoutOnProgress: true },
  );
  const result = structuredContent as { status: string; receipt: string; usage: { outputTokens: number } } | undefined;
  assert(result?.status === "complete", JSON.stringify(content));
  receipt = result.receipt;
  return `complete, ${result.usage.outputTokens} tokens written, ${reports} progress reports`;
}

try {
  printHeading("step", "seconds", "outcome");
  await step("start the server", async () => {
    const args = [BIN, "mcp", "--repo", root, "--contract", saved("ceiling.json", CEILING)];
    const env = process.env as Record<string, string>;
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
    return `${(await client.listTools()).tools.length} tools`;
  });
  for (const [name, contract] of Object.entries(WIDER)) {
    await step(`ask for ${name}`, async () => {
      const { isError, content } = await client.callTool({ name: "run_mission", arguments: { goal: GOAL, contract } });
      assert(isError && JSON.stringify(content).includes("above-ceiling"), JSON.stringify(content));
      return "refused: above-ceiling";
    });
  }
  await step("delegate a mission, loading the model", delegate);
  await step("verify its receipt in another copy", async () => {
    const own = saved("own.json", { ...CEILING, ...NARROWER, goal: GOAL });
    const args = [BIN, "verify", receipt, "--repo", clone, "--contract", own, "--json"];
    const { status, stdout } = spawnSync(process.execPath, args, { encoding: "utf8" });
    assert.equal(status, 0, stdout);
    return "verified against the client's own contract";
  });
  if (!QUICK) {
    assert(!(await client.callTool({ name: "undo", arguments: {} })).isError);
    await step("after `undo`, delegate it again", delegate);
  }
} finally {
  await client.close();
  rmSync(home, { recursive: true });
}

import { createRequire } from "node:module";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { type McpOptions, Session } from "./session.js";
import { apply, validate } from "./tools/edits.js";
import { cancel, poll, startMission, startResume } from "./tools/jobs.js";
import { answer, resume, run } from "./tools/missions.js";
import { status, undo } from "./tools/record.js";

const TOOLS = {
  validate,
  apply,
  run_mission: run,
  answer,
  resume,
  status,
  undo,
  start_mission: startMission,
  start_resume: startResume,
  poll,
  cancel,
};

const INSTRUCTIONS =
  "CAPE-R changes one repository, and only with proof. Call `status` first: it shows the operator's contract, which each call may narrow and none may widen. Use `apply` for an edit of your own, and `run_mission` to delegate a small one.";

function serverFor(session: Session): McpServer {
  const require = createRequire(import.meta.url);
  const { version } = require("../package.json") as { version: string };
  const server = new McpServer({ name: "cape-r", version }, { instructions: INSTRUCTIONS });
  for (const [name, register] of Object.entries(TOOLS)) register(server, name, session);
  return server;
}

/** A server with CAPE-R's tools, to connect to a transport of your choice. */
export function createMcpServer(options: McpOptions): McpServer {
  const session = new Session(options);
  const mcp = serverFor(session);
  mcp.server.onclose = () => session.jobs.cancelAll();
  return mcp;
}

/** Serves on standard input and output. It resolves when the client has left, or `signal` aborts, and all work has stopped. */
export async function serveMcp({ signal, ...options }: McpOptions & { signal?: AbortSignal }): Promise<void> {
  const session = new Session(options);
  const onerror = (error: Error): void => void process.stderr.write(`${error.message}\n`);
  const connection = serveStdio(() => serverFor(session), { onerror });
  await new Promise((resolve) => {
    // The transport pauses its input when it closes for a reason of its own, such as a message that is too large.
    process.stdin.once("end", resolve).once("close", resolve).once("pause", resolve);
    if (signal?.aborted) resolve(undefined);
    signal?.addEventListener("abort", resolve, { once: true });
  });
  await connection.close();
  session.jobs.cancelAll();
  await session.idle();
}

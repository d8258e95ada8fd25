// The whole of `cape-r hook`. It is bundled with what `answerAtOnce` needs, and loads the real packages for the rest.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { answerAtOnce, answerFault, type HookAnswer, type HookOptions } from "@cape-r/hooks";

/** A name that the bundler cannot follow. */
const UNBUNDLED = "@cape-r/hooks";

function options(): HookOptions {
  const { values } = parseArgs({
    args: process.argv.slice(3),
    options: {
      contract: { type: "string" },
      repo: { type: "string" },
      outside: { type: "string", multiple: true },
      json: { type: "boolean" },
    },
  });
  const { contract, repo, outside } = values;
  if (!contract || contract === "-") throw new Error("Give `cape-r hook` a file, as in --contract contract.yaml.");
  return { contractFile: repo === undefined ? contract : resolve(contract), root: repo, outside };
}

async function answerInFull(payload: string): Promise<HookAnswer> {
  const { answerHook } = (await import(UNBUNDLED)) as typeof import("@cape-r/hooks");
  // The agent ends a hook that runs out of time, and the hook's checks must end with it.
  const life = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => life.abort());
  return answerHook(payload, () => ({ ...options(), signal: life.signal }));
}

async function readPayload(): Promise<string> {
  const chunks: Buffer[] = [];
  if (!process.stdin.isTTY) for await (const chunk of process.stdin) chunks.push(chunk);
  return Buffer.concat(chunks).toString();
}

async function main(): Promise<void> {
  const payload = await readPayload();
  const answer =
    (await answerAtOnce(payload, options)) ??
    (await answerInFull(payload).catch((error) => answerFault(payload, error)));
  const stdout = process.argv.includes("--json") ? `${JSON.stringify(answer)}\n` : answer.stdout;
  if (stdout) process.stdout.write(stdout);
  if (answer.stderr) process.stderr.write(answer.stderr);
  process.exitCode = answer.status;
}

void main();

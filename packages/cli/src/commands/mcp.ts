import type { Contract } from "@cape-r/contract-ir";
import { type Command, Option } from "commander";
import { addTreeCommand, collect, interruption } from "../command.js";
import { UsageError } from "../errors.js";
import { readContract } from "../input.js";
import { type MissionModelFlags, missionModels } from "../mission-models.js";
import { withMissionModels } from "../model-flags.js";
import { pathsInTree } from "./contract-file.js";

interface Flags extends MissionModelFlags {
  repo: string;
  contract?: string;
  allow?: string[];
}

const HELP = `
The tree and the contract are a ceiling: a client can narrow them, and run only the commands that they name.
Without --contract, any file may be written and only what --allow names may run. Standard output is always JSON.

Examples:
  cape-r mcp --repo ../shop --contract ceiling.yaml
  claude mcp add cape-r -- npx cape-r mcp --allow "npm test"`;

export function addMcpCommand(program: Command): void {
  const allow = new Option("--allow <command>", "a command that clients may use as a criterion; may be repeated");
  const command = addTreeCommand(
    program,
    "mcp",
    "serve validated edits and missions to an MCP client, on standard input and output",
  )
    .option("--contract <file>", "the ceiling, in YAML or JSON")
    .addOption(allow.argParser(collect));
  withMissionModels(command).addHelpText("after", HELP).action(serve);
}

async function serve(flags: Flags): Promise<void> {
  if (flags.contract === "-" || flags.providerOptions === "-")
    throw new UsageError("usage", "Standard input belongs to the client. Name a file in place of -.");
  const ceiling = await ceilingOf(flags);
  const { serveMcp } = await import("@cape-r/mcp");
  const life = new AbortController();
  const signal = AbortSignal.any([interruption(), life.signal]);
  const { dispose, ...models } = await missionModels(flags, signal);
  // A client that leaves must not keep the process waiting for a download.
  process.stdin.once("end", () => life.abort());
  try {
    await serveMcp({ root: flags.repo, ceiling, ...models, mode: flags.mode, signal });
  } finally {
    await dispose();
  }
}

async function ceilingOf({ repo, contract: file, allow = [] }: Flags): Promise<Contract> {
  const { parseContract } = await import("@cape-r/contract-ir");
  const given = file === undefined ? parseContract({ goal: "Apply a client's edit." }) : await readContract(file, repo);
  // A ceiling that is kept in the tree must not be loosened by one client for the next.
  const own = file === undefined ? [] : await pathsInTree(repo, file);
  return parseContract({
    ...given,
    scope: { ...given.scope, deny: [...given.scope.deny, ...own.map((path) => `./${path}`)] },
    tools: { ...given.tools, ...Object.fromEntries(allow.map((command) => [command, command])) },
  });
}

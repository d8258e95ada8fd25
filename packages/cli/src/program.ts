import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { withExamples } from "./command.js";
import { addContractCommand } from "./commands/contract.js";
import { addEditCommands } from "./commands/edits.js";
import { addHookCommand } from "./commands/hook.js";
import { addMcpCommand } from "./commands/mcp.js";
import { addMissionCommands } from "./commands/mission.js";
import { addModelCommands } from "./commands/model.js";
import { addQueueCommands } from "./commands/queue.js";
import { addRecordCommands } from "./commands/record.js";
import { addReportCommand } from "./commands/report.js";
import { addRouterCommands } from "./commands/routers.js";
import { addSetupCommands } from "./commands/setup.js";
import { plain } from "./terminal.js";

const GROUPS = {
  "Missions:": [addMissionCommands, addContractCommand],
  "Any model's edits:": [addEditCommands],
  "The record:": [addRecordCommands, addReportCommand],
  "Models and depth:": [addModelCommands, addRouterCommands],
  "Integrations:": [addMcpCommand, addHookCommand, addQueueCommands],
  "Setting up:": [addSetupCommands],
};

/** The whole command. A mistake in its arguments is thrown, and does not end the process. */
export function createProgram(): Command {
  const program = new Command("cape-r")
    .description(manifest.description)
    .version(manifest.version)
    .helpCommand(false)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(plain(text)) });
  for (const [heading, adders] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of adders) add(program);
  }
  program.helpCommand(true);
  pointToHelp(program, program.name());
  return withExamples(program, "doctor", 'run "Fix Cart.subtotal in src/cart.js" --check "npm test"', "help run");
}

function pointToHelp(command: Command, words: string): void {
  command.showHelpAfterError(`See \`${words} --help\`.`);
  for (const child of command.commands) pointToHelp(child, `${words} ${child.name()}`);
}

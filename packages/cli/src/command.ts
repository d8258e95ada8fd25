import { type Command, Option } from "commander";
import { EXIT, type ExitStatus } from "./exit.js";

/** What a command found: `json` is printed under `--json`, and `text` otherwise. */
export interface Outcome {
  json: unknown;
  text: string;
  status?: ExitStatus;
}

/** Adds a command with the flag that all commands take. */
export function addCommand(parent: Command, name: string, description: string): Command {
  return parent.command(name).description(description).option("--json", "print one JSON value on standard output");
}

/** Adds a command that works on a tree. */
export function addTreeCommand(parent: Command, name: string, description: string): Command {
  const repo = new Option("--repo <dir>", "the tree to work on").default(".", "the current folder");
  return addCommand(parent, name, description).addOption(repo);
}

/** Ends a command's help with examples, each given without the leading `cape-r`. */
export function withExamples(command: Command, ...examples: string[]): Command {
  const lines = examples.map((example) => `  cape-r ${example}`);
  return command.addHelpText("after", ["", lines.length > 1 ? "Examples:" : "Example:", ...lines].join("\n"));
}

/** Prints a command's outcome and sets the exit status. */
export function report(outcome: Outcome, options: { json?: boolean }): void {
  const text = options.json ? JSON.stringify(outcome.json) : outcome.text;
  if (text !== "") process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
  process.exitCode = outcome.status ?? EXIT.ok;
}

/** A signal that Ctrl-C, SIGTERM or the end of the terminal aborts. A second one ends the process the usual way. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  // The mark lets Ctrl-C break into a compiler's synchronous work.
  const stop = Object.assign(() => controller.abort(), { [Symbol.for("cape-r.ends-program")]: true });
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, stop);
  return controller.signal;
}

/** Gathers the values of an option that may be repeated. */
export function collect(value: string, all: string[] = []): string[] {
  return [...all, value];
}

import { CommanderError } from "commander";
import { isExplained, isSystemError } from "./errors.js";
import { EXIT, type ExitStatus } from "./exit.js";
import { createProgram } from "./program.js";
import { note, paint, plain } from "./terminal.js";

function fail(code: string, message: string, status: ExitStatus = EXIT.badInput): void {
  if (process.argv.includes("--json")) process.stdout.write(`${JSON.stringify({ error: { code, message } })}\n`);
  process.exitCode = status;
}

function explain(code: string, message: string): void {
  note(`${paint("red", "error:", process.stderr)} ${plain(message)}`);
  fail(code, message);
}

// A reader such as `head` may leave before the output ends, and so may the terminal.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && error.code !== "EIO") throw error;
  });
}

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    // Commander has already written its message, or the help.
    const message = error.code === "commander.help" ? "Name a command." : error.message.replace(/^error: /, "");
    if (error.exitCode !== 0) fail("usage", message);
  } else if (error instanceof Error && error.name === "AbortError") {
    note("Interrupted.");
    fail("interrupted", "Interrupted.", EXIT.interrupted);
  } else if (isExplained(error)) {
    explain(error.code, error.message);
  } else if (isSystemError(error)) {
    explain("system", `The system refused: ${error.message}. Check that, or run \`cape-r doctor\`.`);
  } else {
    note(error instanceof Error ? (error.stack ?? error.message) : String(error));
    note("This is a fault in CAPE-R or in its installation. `cape-r doctor` checks the installation.");
    fail("internal", String(error));
  }
}

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SyntaxProblem } from "../source.js";
import { batched } from "./batch.js";
import { runProgram } from "./program.js";

/** What the installed `gofmt` says, or `undefined` if there is none that works. */
export const goErrors = batched(async (texts, signal) => {
  const isSound = texts.length > 1 ? await soundAmong(texts, signal) : undefined;
  const answers: (SyntaxProblem[] | undefined)[] = [];
  for (const [index, text] of texts.entries()) answers.push(isSound?.(index) ? [] : await errorsIn(text, signal));
  return answers;
});

async function errorsIn(text: string, signal: AbortSignal | undefined): Promise<SyntaxProblem[] | undefined> {
  const output = await runProgram("gofmt", ["-e"], text, signal);
  if (!output) return undefined;
  const errors = [...output.stderr.matchAll(/^<standard input>:(\d+):(\d+): (.*)$/gm)].map(
    ([, line, column, message = ""]) => ({ message, line: Number(line), column: Number(column) }),
  );
  return output.status === 0 || errors.length > 0 ? errors : undefined;
}

/** gofmt takes several texts only as files, and is then stricter. So this clears texts, and condemns none. */
async function soundAmong(
  texts: string[],
  signal: AbortSignal | undefined,
): Promise<((index: number) => boolean) | undefined> {
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), "cape-r-gofmt-"));
    for (const [index, text] of texts.entries()) writeFileSync(join(folder, `${index}.go`), text);
    const output = await runProgram("gofmt", ["-l", folder], "", signal);
    if (!output) return undefined;
    // A line directive can make an error name any file, and then there is no telling whose it is.
    const blamed = output.stderr.match(/.+/g)?.map((line) => /[\\/](\d+)\.go:\d/.exec(line)?.[1]) ?? [];
    const isClear = !blamed.includes(undefined) && (output.status === 0 || blamed.length > 0);
    return isClear ? (index) => !blamed.includes(String(index)) : undefined;
  } catch (error) {
    // Without room for the files, each text still goes in on its own.
    if (error instanceof Error && "syscall" in error) return undefined;
    throw error;
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import { buffer } from "node:stream/consumers";
import type { Contract } from "@cape-r/contract-ir";
import { UsageError } from "./errors.js";

const MAX_CONTRACT_BYTES = 1 << 20;

const CAUSES: Record<string, string> = {
  ENOENT: "it does not exist",
  EISDIR: "it is a folder",
  EACCES: "permission was denied",
};

/** The bytes of the file that a flag names; `-` is standard input. A command that hears Ctrl-C gives its `signal`. */
export async function readInput(flag: string, file: string, maxBytes: number, signal?: AbortSignal): Promise<Buffer> {
  const tooLarge = new UsageError("too-large", `${flag} ${file} is over ${maxBytes} bytes. Give a smaller file.`);
  async function* bounded(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let total = 0;
    for await (const chunk of source) {
      total += chunk.length;
      if (total > maxBytes) throw tooLarge;
      yield chunk;
    }
  }
  try {
    const stream = file === "-" ? process.stdin : createReadStream(file);
    return await buffer(bounded(signal ? addAbortSignal(signal, stream) : stream));
  } catch (error) {
    if (error === tooLarge || signal?.aborted) throw error;
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new UsageError("unreadable", `Cannot read ${flag} ${file}: ${CAUSES[code] ?? message}. Check the path.`);
  }
}

/** The same as text, however an editor saved it. */
export async function readText(flag: string, file: string, maxBytes: number, signal?: AbortSignal): Promise<string> {
  const { savedText } = await import("@cape-r/contract-ir");
  return savedText(await readInput(flag, file, maxBytes, signal));
}

/** The contract that `--contract` names, for the tree at `repo`. */
export async function readContract(file: string, repo: string, signal?: AbortSignal): Promise<Contract> {
  const { parseContract } = await import("@cape-r/contract-ir");
  const source = file === "-" ? "standard input" : file;
  return parseContract(await readInput("--contract", file, MAX_CONTRACT_BYTES, signal), {
    source,
    root: resolve(repo),
  });
}

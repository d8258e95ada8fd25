import { execFile } from "node:child_process";
import { parseTimeoutMs } from "../timeout.js";

export interface Output {
  status: number;
  stdout: string;
  stderr: string;
}

/** Feeds `input` to an installed program. Gives `undefined` if it is missing, killed or too slow. An abort ends it. */
export function runProgram(
  file: string,
  args: string[],
  input: string,
  signal?: AbortSignal,
): Promise<Output | undefined> {
  return new Promise((resolve, reject) => {
    const options = {
      timeout: parseTimeoutMs(input),
      killSignal: "SIGKILL",
      maxBuffer: Infinity,
      windowsHide: true,
      signal,
    } as const;
    const child = execFile(file, args, options, (error, stdout, stderr) => {
      if (error?.name === "AbortError") return reject(error);
      const status = error ? error.code : 0;
      resolve(typeof status === "number" ? { status, stdout, stderr } : undefined);
    });
    // A program that exits without reading closes the pipe; its status says what went wrong.
    child.stdin?.on("error", () => {}).end(input);
  });
}

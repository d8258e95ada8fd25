import { runCommand } from "../repair/audit.js";
import { type Failure, filesOf, type Runner } from "./runners.js";

/** A file of tests takes seconds, so one that takes this long hangs. */
const SECONDS_A_FILE = 30;

/** Which of some tests fail. A run that hangs, or fails and names no test, gives its files as a whole. */
export async function failuresOf(
  root: string,
  runner: Runner,
  tests: Failure[],
): Promise<{ failures: Failure[]; hung: boolean }> {
  const files = filesOf(tests);
  const batches = runner.only && files.length > 0 ? [files] : files.map((file) => [file]);
  const failures: Failure[] = [];
  let hung = false;
  for (const batch of batches) {
    const command = runner.command(runner.only?.(tests) ?? batch);
    const { outcome, output } = await runCommand(root, command, SECONDS_A_FILE * batch.length);
    if (outcome === "passed") continue;
    const named = [...output.matchAll(runner.failure)].map(({ groups }) => ({
      file: groups?.file ?? batch[0] ?? "",
      test: groups?.test,
    }));
    failures.push(...(outcome === "failed" && named.length > 0 ? named : whole(batch)));
    hung ||= outcome === "timeout";
  }
  return { failures, hung };
}

export const nameOf = ({ file, test }: Failure): string => (test ? `${file}: ${test}` : file);

/** Every test of some files. */
export const whole = (files: string[]): Failure[] => files.map((file) => ({ file }));

export async function passingIn(root: string, runner: Runner, files: string[]): Promise<string[]> {
  const failed = filesOf((await failuresOf(root, runner, whole(files))).failures);
  return files.filter((file) => !failed.includes(file));
}

/** The names of the tests that fail, when all of some files are run. */
export async function failingIn(root: string, runner: Runner, files: string[]): Promise<string[]> {
  const command = (chosen: string[]): string => runner.command([...chosen, ...(runner.apart ?? [])]);
  const { failures } = await failuresOf(root, { ...runner, command }, whole(files));
  return [...new Set(failures.map(nameOf))];
}

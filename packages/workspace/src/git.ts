import { execFile } from "node:child_process";

// Set when the caller is itself a git hook; they would point every command at that repository.
const LOCATING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE)$/;
// Without these, git would rewrite its index as it reads, and run whatever monitor the repository's config names.
const NO_SIDE_EFFECTS = ["--no-optional-locks", "-c", "core.fsmonitor=false"];

/** How every git command is started, for a caller that runs the process itself. It acts on the folder that it runs in. */
export function gitCommand(args: readonly string[]): { argv: [string, ...string[]]; env: NodeJS.ProcessEnv } {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATING.test(name)));
  return { argv: ["git", ...NO_SIDE_EFFECTS, ...args], env };
}

/** The output of a read-only git command, or `undefined` if it fails, as it does with no git or no repository. */
export function readGit(folder: string, args: readonly string[], input = ""): Promise<Buffer | undefined> {
  const { argv, env } = gitCommand(args);
  const options = { cwd: folder, env, encoding: "buffer", maxBuffer: 2 ** 30, windowsHide: true } as const;
  return new Promise<Buffer>((resolve, reject) => {
    const child = execFile(argv[0], argv.slice(1), options, (error, out) => (error ? reject(error) : resolve(out)));
    // git may leave without reading its input, and its exit status says why.
    child.stdin?.on("error", () => {}).end(input);
  }).catch(() => undefined);
}

/** The records of output written with `-z`. */
export function records(output: Buffer | undefined): string[] {
  return output?.toString().split("\0").slice(0, -1) ?? [];
}

/**
 * A folder's path from the top of its git repository, such as `apps/shop/`, or else "". A diff needs it before each
 * path, since `git apply` reads paths from the top and, in a folder, skips any other without a word.
 */
export async function repositoryPrefix(folder: string): Promise<string> {
  return (await readGit(folder, ["rev-parse", "--show-prefix"]))?.toString().replace(/\n$/, "") ?? "";
}

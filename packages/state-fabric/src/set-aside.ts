import { spawnSync } from "node:child_process";
import { gitCommand, hashBytes } from "@cape-r/workspace";

/**
 * For each path, the hashes of the versions that a checkout of a local branch or a stash would bring back. `undefined`
 * stands for no file. Without git there are none.
 */
export function versionsSetAside(root: string, paths: readonly string[]): Map<string, Set<string | undefined>> {
  const lines = (args: string[], input?: string[]): string[] =>
    git(root, args, input).toString().split("\n").slice(0, -1);
  const branches = lines(["for-each-ref", "--format=%(objectname)", "refs/heads"]);
  // A stash's parents hold what was staged and what was untracked.
  const stashes = lines(["rev-list", "--walk-reflogs", "--parents", "refs/stash", "--"]).flatMap((line) =>
    line.split(" "),
  );
  const commits = [...new Set([...branches, ...stashes])];
  // Git is asked a line at a time.
  const asked = paths
    .filter((path) => !path.includes("\n"))
    .flatMap((path) => commits.map((commit) => ({ path, commit })));
  const answers = lines(
    ["cat-file", "--batch-check=%(objecttype) %(objectname)"],
    asked.map(({ path, commit }) => `${commit}:./${path}`),
  );
  const objects = answers.map((answer) => /^blob (\w+)$/.exec(answer)?.[1]);
  const hashes = hashesOf(root, [...new Set(objects.flatMap((object) => object ?? []))]);
  const versions = new Map(paths.map((path) => [path, new Set<string | undefined>()]));
  for (const [index, { path }] of asked.entries()) {
    for (const hash of hashes.get(objects[index] ?? "") ?? [undefined]) versions.get(path)?.add(hash);
  }
  return versions;
}

/** Each blob's hash as git stores it, and as a checkout that converts line endings writes it. */
function hashesOf(root: string, objects: readonly string[]): Map<string, string[]> {
  const output = git(root, ["cat-file", "--batch=%(objectsize)"], objects);
  let at = 0;
  return new Map(
    objects.map((object) => {
      const start = output.indexOf("\n", at) + 1;
      const bytes = output.subarray(start, start + Number(output.toString("latin1", at, start)));
      at = start + bytes.length + 1;
      const converted = Buffer.from(bytes.toString("latin1").replace(/\r?\n/g, "\r\n"), "latin1");
      return [object, [hashBytes(bytes), hashBytes(converted)]];
    }),
  );
}

/** It prints nothing where there is no git, no repository or no stash. Any other failure to run it is thrown. */
function git(root: string, args: readonly string[], lines?: readonly string[]): Buffer {
  if (lines?.length === 0) return Buffer.alloc(0);
  const { argv, env } = gitCommand(args);
  const input = lines && `${lines.join("\n")}\n`;
  const { stdout, error } = spawnSync(argv[0], argv.slice(1), { cwd: root, env, input, maxBuffer: 2 ** 30 });
  if (error && (error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  return stdout ?? Buffer.alloc(0);
}

import { chmodSync, existsSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { git, makeRepo, makeTree, put, version } from "../test/tree.js";
import { branchWork, committedVersions, readGit, repositoryPrefix } from "./index.js";

afterEach(() => vi.unstubAllEnvs());

describe("readGit", () => {
  it("reads the folder that it is given, even inside a git hook of another repository", async () => {
    const [root, other] = [makeRepo({ mine: "" }), makeRepo({ theirs: "" })];
    vi.stubEnv("GIT_DIR", join(other, ".git"));
    vi.stubEnv("GIT_INDEX_FILE", join(other, ".git/index"));
    expect(String(await readGit(root, ["ls-files"]))).toBe("mine\n");
  });

  it("neither refreshes the index nor runs the repository's monitor, as plain git does", async () => {
    const root = makeRepo({ a: "" });
    const [monitor, ran] = [join(root, ".git/monitor"), join(root, ".git/ran")];
    put(root, { ".git/monitor": `#!/bin/sh\ntouch "${ran}"\nexit 1\n` });
    chmodSync(monitor, 0o755);
    git(root, "config", "core.fsmonitor", monitor);
    utimesSync(join(root, "a"), 1, 1);
    const index = readFileSync(join(root, ".git/index"));
    const effects = () => [existsSync(ran), !readFileSync(join(root, ".git/index")).equals(index)];

    expect(String(await readGit(root, ["status", "--porcelain"]))).toBe("");
    expect(effects()).toEqual([false, false]);
    git(root, "status");
    expect(effects()).toEqual([true, true]);
  });

  it.each(["", "absent", "file"])("gives undefined at /%s of a tree that is no repository", async (path) => {
    expect(await readGit(join(makeTree({ file: "" }), path), ["ls-files"])).toBeUndefined();
  });
});

it("names a folder's place in its repository", async () => {
  const root = makeRepo({ " é/shop/a": "" });
  const prefixes = await Promise.all([root, join(root, " é/shop"), makeTree()].map(repositoryPrefix));
  expect(prefixes).toEqual(["", " é/shop/", ""]);
});

describe("committedVersions", () => {
  it("gives what the commit has, inside submodules too, and leaves out what it lacks", async () => {
    const root = makeRepo({ "a\tb": "one\n", twin: "one\n", empty: "", unasked: "" });
    git(root, "submodule", "add", makeRepo({ inner: "two\n" }), "lib");
    git(root, "commit", "-qm", "add");
    put(root, { twin: "changed", "lib/inner": "changed", fresh: "" });
    const versions = await committedVersions(root, "HEAD", ["a\tb", "twin", "empty", "lib/inner", "fresh"]);
    expect(Object.fromEntries(versions)).toEqual({
      "a\tb": version("one\n"),
      twin: version("one\n"),
      empty: version(""),
      "lib/inner": version("two\n"),
    });
  });

  it("throws where git has lost a file or a commit, which must not pass for a new file", async () => {
    const root = makeRepo({ a: "one\n" });
    rmSync(join(root, ".git/objects", git(root, "rev-parse", "HEAD:a").replace(/^../, "$&/")));
    for (const commit of ["HEAD", "0".repeat(40)])
      await expect(committedVersions(root, commit, ["a"])).rejects.toHaveProperty("code", "git-failed");
  });
});

it("lists a branch's work, committed or not, apart from its untracked files", async () => {
  const root = makeRepo({ changed: "1", gone: "1", same: "1" });
  const commit = git(root, "rev-parse", "HEAD");
  put(root, { changed: "2" });
  git(root, "commit", "-qam", "change");
  rmSync(join(root, "gone"));
  put(root, { loose: "" });
  expect(await branchWork(root, "HEAD~")).toEqual({ commit, paths: ["changed", "gone"], untracked: ["loose"] });
});

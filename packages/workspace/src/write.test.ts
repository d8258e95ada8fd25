import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { startChild } from "../test/child.js";
import { change, git, makeRepo, makeTree, readTree, version } from "../test/tree.js";
import { combineChanges, recover, reverseChanges, writeChanges } from "./index.js";

const BUILT = new URL("../dist/index.js", import.meta.url);
const bits = (root, path) => statSync(join(root, path)).mode & 0o7777;

describe("writeChanges", () => {
  it("turns any tree into any other and back, even where files and folders trade places", async () => {
    const path = fc.array(fc.constantFrom("a", "b"), { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
    const tree = fc
      .dictionary(path, fc.constantFrom("", "x", "y"))
      .map((files) => Object.entries(files).filter(([a]) => !Object.keys(files).some((b) => b.startsWith(`${a}/`))));
    const property = fc.asyncProperty(tree, tree, async (from, to) => {
      const root = makeTree(Object.fromEntries(from));
      const changes = combineChanges(
        from.map(([path, text]) => change(path, text, null)),
        to.map(([path, text]) => change(path, null, text)),
      );
      await writeChanges(root, changes);
      expect(readTree(root)).toEqual(Object.fromEntries(to));
      await writeChanges(root, reverseChanges(changes));
      expect(readTree(root)).toEqual(Object.fromEntries(from));
    });
    await fc.assert(property, { seed: 2, numRuns: 40 });
  });

  it("keeps permission bits through an edit, a move and a change of mode", async () => {
    const root = makeTree({ edited: "1", moved: "m", script: "s" });
    for (const [path, mode] of [
      ["edited", 0o2660],
      ["moved", 0o600],
      ["script", 0o640],
    ])
      chmodSync(join(root, path), mode);
    await writeChanges(root, [
      change("edited", "1", "2"),
      change("moved", "m", null),
      change("there", null, "m"),
      { path: "script", before: version("s"), after: version("s", "executable") },
    ]);
    expect(["edited", "there", "script"].map((path) => bits(root, path))).toEqual([0o2660, 0o600, 0o750]);
  });

  it("writes links as links, and never through one", async () => {
    const outside = makeTree({ x: "theirs" });
    const root = makeTree({ a: "1" });
    await writeChanges(root, [{ path: "out", before: null, after: version(outside, "link") }]);
    expect(readTree(root).out).toBe(`-> ${outside}`);
    for (const path of ["out/x", "out/new", "../x", ".git/config", join(outside, "x")]) {
      await expect(writeChanges(root, [change(path, null, "mine")])).rejects.toHaveProperty("code", "bad-path");
    }
    await writeChanges(root, [
      { path: "out", before: version(outside, "link"), after: null },
      change("out/x", null, "mine"),
    ]);
    expect([readTree(root), readTree(outside)]).toEqual([{ a: "1", "out/x": "mine" }, { x: "theirs" }]);
  });

  it.each([
    ["stale", change("b", "other", "2")],
    ["stale", change("b", null, "2")],
    ["stale", change("gone", "1", null)],
    ["stale", change("b/under", null, "2")],
    ["stale", change("folder", null, "2")],
    ["read-only", change("locked", "1", "2")],
    ["bad-path", change("a", "2", "3")],
  ])("writes nothing when one file is %s (%#)", async (code, bad) => {
    const files = { a: "1", b: "1", locked: "1", "folder/x": "1" };
    const root = makeTree(files);
    chmodSync(join(root, "locked"), 0o444);
    const changes = [change("a", "1", "2"), change("new/c", null, "3"), bad];
    await expect(writeChanges(root, changes)).rejects.toMatchObject({ code, path: bad.path });
    expect(readTree(root)).toEqual(files);
    expect(existsSync(join(root, ".cape-r/journal"))).toBe(false);
  });

  it("fails cleanly when there is no room", async () => {
    const root = makeTree({ a: "1", b: "1" });
    const body = `process.on("SIGXFSZ", () => {});
      await lib.writeChanges(${JSON.stringify(root)}, [change("a", "1", "2"), change("b", "1", "x".repeat(1e6))])
        .catch((error) => console.log(error.code, error.path));`;
    expect((await startChild(BUILT, body, { shell: "ulimit -f 64" }).ended).output).toBe("disk-full b\n");
    expect(readTree(root)).toEqual({ a: "1", b: "1" });
    expect(existsSync(join(root, ".cape-r/journal"))).toBe(false);
  });

  it("never interleaves with other processes", async () => {
    const root = makeTree({ a: "0", b: "0" });
    const body = `const root = ${JSON.stringify(root)};
      for (let done = 0; done < 15; ) {
        const now = fs.readFileSync(root + "/a", "utf8");
        await lib.writeChanges(root, ["a", "b"].map((path) => change(path, now, String(Number(now) + 1))))
          .then(() => done++, (error) => { if (error.code !== "stale") throw error; });
      }`;
    await Promise.all([1, 2, 3].map(() => startChild(BUILT, body).ended));
    expect(readTree(root)).toEqual({ a: "45", b: "45" });
  });

  it("keeps its own data out of git's sight, and out of any folder that a link leads to", async () => {
    const root = makeRepo({ a: "1" });
    await writeChanges(root, [change("a", "1", "2")]);
    expect(git(root, "status", "--porcelain")).toBe("M a");

    const [cloned, outside] = [makeTree({ a: "1" }), makeTree({ kept: "mine" })];
    symlinkSync(outside, join(cloned, ".cape-r"));
    await expect(writeChanges(cloned, [change("a", "1", "2")])).rejects.toHaveProperty("code", "bad-data-folder");
    const other = makeTree({ a: "1" });
    mkdirSync(join(other, ".cape-r"));
    symlinkSync(join(outside, "kept"), join(other, ".cape-r/.gitignore"));
    symlinkSync(outside, join(other, ".cape-r/journal"));
    await writeChanges(other, [change("a", "1", "2")]);
    expect([readdirSync(outside), readFileSync(join(outside, "kept"), "utf8")]).toEqual([["kept"], "mine"]);
  });
});

const CONFINED = "bwrap --unshare-user --cap-drop ALL --dev-bind / /";

describe.skipIf(spawnSync("sh", ["-c", `${CONFINED} true`]).status !== 0)(
  "writeChanges, with real mounts and no privileges",
  () => {
    /** Changes `a` and then `sub/b`, and gives the error's code and what the two files hold afterwards. */
    async function attempt(mount, setUp, size = 1) {
      const root = makeTree({ "sub/b": "" });
      const body = `process.chdir(${JSON.stringify(root)});
      fs.mkdirSync("sub", { recursive: true });
      for (const path of ["a", "sub/b"]) fs.writeFileSync(path, "1");
      ${setUp};
      const changes = [change("a", "1", "2"), change("sub/b", "1", "2".repeat(${size}))];
      const code = await lib.writeChanges(".", changes).catch((error) => error.code);
      fs.chmodSync("sub", 0o755);
      const left = [...fs.readdirSync("sub"), ...fs.readdirSync(".cape-r").filter((name) => name === "journal")];
      console.log(code, fs.readFileSync("a", "utf8"), fs.readFileSync("sub/b", "utf8"), ...left);`;
      const tmpfs = mount === undefined ? "" : `--size 131072 --tmpfs ${JSON.stringify(join(root, mount))}`;
      return (await startChild(BUILT, body, { shell: `set -- ${CONFINED} ${tmpfs} "$@"` }).ended).output.trim();
    }

    it("changes nothing on a full disk", async () => {
      expect(await attempt(".", "", 500_000)).toBe("disk-full 1 1 b");
    });

    it("writes to a folder on another mount, and goes back if that one is full", async () => {
      expect(await attempt("sub", "")).toBe("undefined 2 2 b");
      expect(await attempt("sub", "", 500_000)).toBe("disk-full 1 1 b");
    });

    it("goes back when it meets a read-only folder half way", async () => {
      expect(await attempt(undefined, 'fs.chmodSync("sub", 0o555)')).toBe("read-only 1 1 b");
    });
  },
);

it("stops a long write while it is still filling the journal, and leaves nothing", async () => {
  const root = makeTree({ a: "old" });
  const life = new AbortController();
  const changes = Array.from({ length: 5000 }, (_, n) => change(`new/${n}`, null, "text"));
  const writing = writeChanges(root, [change("a", "old", "new"), ...changes], { signal: life.signal });
  life.abort();
  await expect(writing).rejects.toHaveProperty("name", "AbortError");
  expect(readTree(root)).toEqual({ a: "old" });
  expect(await recover(root)).toBeUndefined();
});

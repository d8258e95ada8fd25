import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { hasSandbox, installBubblewrap, METHODS, works } from "../../test/machine.js";
import { cacheFolder, openCandidates } from "./index.js";

const hasPython = works("python3", "-V");

let base = "";
let root = "";
beforeEach(() => {
  base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cape-candidate-")));
  root = path.join(base, "my repo");
  for (const folder of [root, path.join(base, "tmp")]) fs.mkdirSync(folder);
  vi.stubEnv("TMPDIR", path.join(base, "tmp"));
  vi.stubEnv("CAPE_ISOLATION", "");
});
afterEach(() => {
  vi.unstubAllEnvs();
  spawnSync("chmod", ["-R", "u+rwX", base]);
  fs.rmSync(base, { recursive: true, force: true });
});

function write(files, folder = root) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof content === "string")
      fs.writeFileSync(file, content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
    else fs.symlinkSync(content.link, file);
  }
}
const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
  });
const commit = (cwd) => ["init -q", "add -A", "commit -qm start"].map((line) => git(cwd, ...line.split(" ")));
const put = (file, text, mode = "file") => ({ path: file, before: null, after: { bytes: Buffer.from(text), mode } });
const drop = (file) => ({ path: file, before: null, after: null });
const contents = (folder) =>
  execFileSync("sh", ["-c", "find . | sort; find . -type f -exec cksum {} + | sort"], {
    cwd: folder,
    encoding: "utf8",
  });
const isRunning = (marker) =>
  execFileSync("ps", ["-e", "-o", "args"], { encoding: "utf8" }).includes(`sleep ${marker}`);
const uniqueSeconds = () => `60.${process.pid}${Math.floor(Math.random() * 1e6)}`;

describe.for(METHODS)("in $name", ({ isolation, old }) => {
  const test = it.skipIf(isolation === "sandbox" && !hasSandbox);
  const run = async (command, { changes, timeoutMs = 30_000, signal, ...options } = {}) =>
    (await openCandidates({ root, isolation, ...options })).run({ command, changes, timeoutMs, signal });
  const output = async (command, options) => (await run(command, options)).output;
  beforeEach(() => old && installBubblewrap(base, "*--tmp-overlay*"));

  test("hands back what a command writes to its side output, apart from what it prints", async () => {
    const candidates = await openCandidates({ root, isolation });
    const job = { command: 'echo printed; echo "$PWD/report" >&4', timeoutMs: 30_000, hasSideOutput: true };
    expect(await candidates.run(job)).toMatchObject({ output: "printed\n", sideOutput: `${root}/report\n` });
  });

  test("a granted folder beside the root is found by its relative path", async () => {
    write({ "data/sets/a": "a", "data/b": "b" }, base);
    expect(await output("cat ../data/sets/a", { grants: { read: ["../data/sets"] } })).toBe("a");
    expect(await output("cat ../data/b", { grants: { read: ["../data/sets", ".."] } })).toBe("b");
    expect((await run("cat ../data/b")).exitCode).toBe(1);
    expect(fs.readdirSync(`${base}/data`)).toEqual(["b", "sets"]);
  });

  test("a command can rename a folder of the tree", async () => {
    write({ "old/a": "a" });
    expect(await run(`node -e "fs.renameSync('old', 'new')" && cat new/a`)).toMatchObject({ output: "a", isolation });
    expect(fs.readdirSync(root)).toEqual(["old"]);
  });

  test("a command sees the tree with the changes laid over it", async () => {
    write({ keep: "k", old: "o", "gone/only": "g", "was-file": "f", "was-folder/x": "x", ".cape-r/db": "d" });
    const changes = [
      put("old", "n"),
      put("new/go.sh", "#!/bin/sh\necho ran", "executable"),
      put("link", "keep", "link"),
    ];
    changes.push(
      drop("gone/only"),
      drop("was-file"),
      put("was-file/in", "i"),
      drop("was-folder/x"),
      put("was-folder", "F"),
    );
    const result = await run("LC_ALL=C ls -A; cat old link was-file/in was-folder; new/go.sh; exit 7", { changes });
    expect(result).toMatchObject({
      exitCode: 7,
      isolation,
      output: "keep\nlink\nnew\nold\nwas-file\nwas-folder\nnkiFran\n",
    });
  });

  test("what a command writes reaches neither the tree, its git data nor the next run", async () => {
    write({
      a: "one",
      b: "two",
      "d/c": "three",
      absolute: { link: `${root}/a` },
      around: { link: "../my repo/b" },
      up: { link: ".." },
    });
    commit(root);
    const before = contents(root);
    const vandal = `set -e; echo x > absolute; echo x > around; echo x > "up/my repo/d/c"; echo x > "${root}/new"; cat a b
      git -c user.name=t -c user.email=t@example.com commit -qam x; git tag t; rm -r d; ln -s /nowhere d; mkdir -p e/f; chmod 000 e`;
    expect(await run(vandal)).toMatchObject({ exitCode: 0, output: "x\nx\n" });
    expect(contents(root)).toBe(before);
    expect(await output("cat a b d/c; git status --short a b d new; git tag; ls e 2>/dev/null")).toBe("onetwothree");
  });

  test("a later run sees what the user changed since, even at the same size and time", async () => {
    write({ a: "one", b: "two", "d/c": "x" });
    fs.utimesSync(`${root}/a`, 1000, 1000);
    await setTimeout(30);
    await run("cp -p b ref; echo -n TWO > b; touch -r ref b", { changes: [put("d/c", "edited")] });
    write({ a: "ONE", e: "new" });
    fs.utimesSync(`${root}/a`, 1000, 1000);
    expect(await output("cat a b d/c e")).toBe("ONEtwoxnew");
  });

  test("hidden files are absent, in ignored folders too, and git does not print them as deleted", async () => {
    write({
      ".gitignore": "build\n",
      ".env": "KEY=1",
      "build/.env": "KEY=2",
      "keys/a": "KEY=3",
      alias: { link: ".env" },
    });
    commit(root);
    await run("true");
    const hidden = (file) => /(^|\/)(\.env|keys|config)$/.test(file);
    const result = await run(
      "cat .env build/.env keys/a alias 2>/dev/null; git status --short; git diff; git config core.bare",
      { hidden },
    );
    expect(result.output).toBe("false\n");
    expect(result.hidden.sort()).toEqual([".env", "build/.env", "keys"]);
  });

  test("under one key, `hidden` is asked again only about folders that changed", async () => {
    write({ "a/one": "", "b/two": "" });
    const asked = [];
    const options = { hiddenKey: "keys", hidden: (file) => asked.push(file) && file.endsWith(".key") };
    for (const _ of ["cold", "settled"]) await setTimeout(30).then(() => run("true", options));
    write({ "b/new.key": "" });
    await setTimeout(30);
    asked.length = 0;
    expect(await output("ls b", options)).toBe("two\n");
    expect(asked).not.toContain("a/one");
    expect(await output("ls b", { hiddenKey: "other", hidden: (file) => file === "b/two" })).toBe("new.key\n");
  });

  test("folders that a command swapped, and a file that it rewrote in place, are put back", async () => {
    write({ "a/sub/f": "a", "b/sub/f": "b", "c/sub/f": "c" });
    for (const _ of ["cold", "settled"]) await setTimeout(30).then(() => run("true"));
    await run("sleep 0.05; mv a x; mv b a; mv x b; printf C | dd of=c/sub/f conv=notrunc");
    expect(await output("cat a/sub/f b/sub/f c/sub/f")).toBe("abc");
  });

  test("git works in a worktree and in a folder of a repository, and changes neither", async () => {
    write({ "main/a": "a\n", "main/sub/b": "b\n" }, base);
    commit(`${base}/main`);
    git(`${base}/main`, "worktree", "add", "-q", `${base}/linked`);
    const before = contents(`${base}/main`);
    const command = "git status --short .; git add . && git branch made && git log --format=%s";
    expect(await output(command, { root: `${base}/linked`, changes: [put("a", "x\n")] })).toBe(" M a\nstart\n");
    expect(await output(command, { root: `${base}/main/sub`, changes: [put("b", "x\n")] })).toBe(" M b\nstart\n");
    expect(contents(`${base}/main`)).toBe(before);
  });

  test("packages installed above the root are found", async () => {
    write({ "node_modules/dep/index.js": "console.log('found')" }, base);
    expect(await output(`node -e 'require("dep")'`)).toBe("found\n");
  });

  test("the environment is clean but for what is granted", async () => {
    vi.stubEnv("API_TOKEN", "secret");
    vi.stubEnv("DATABASE_URL", "db");
    expect(await output("echo [$API_TOKEN] [$DATABASE_URL]", { grants: { env: ["DATABASE_URL"] } })).toBe("[] [db]\n");
  });

  test("toolchains under the home folder run, without the credentials beside them", async () => {
    const home = `${base}/home`;
    write(
      {
        ".tool/bin/tool": '#!/bin/sh\ncat "$(dirname "$0")/../lib/data"',
        ".tool/lib/data": "tool ",
        ".local/bin/app": { link: "../share/apps/app/bin/app" },
        ".local/share/apps/app/bin/app": "#!/bin/sh\nprintf 'app '",
        ".cargo/bin/cargo": "#!/bin/sh\nprintf 'cargo '",
        ".m2/settings": "granted",
        ...Object.fromEntries(
          [".cargo/credentials.toml", ".tool/token", ".local/share/keyrings/k", ".ssh/id"].map((f) => [f, "SECRET"]),
        ),
      },
      home,
    );
    vi.stubEnv("HOME", home);
    vi.stubEnv("PATH", `${home}/.tool/bin:${home}/.local/bin:${home}/.cargo/bin:${process.env.PATH}`);
    const command =
      "tool; app; cargo; cd; echo x > new; cat .cargo/cred* .tool/token .local/share/keyrings/k .ssh/id .m2/settings 2>/dev/null";
    expect(await output(command)).toBe("tool app cargo ");
    expect(await output(command, { grants: { read: ["~/.m2"] } })).toBe("tool app cargo granted");
    expect(await output("cat ~/.ssh/id", { grants: { read: ["~"] } })).toBe("SECRET");
    expect(fs.existsSync(`${home}/new`)).toBe(false);
  });

  it.skipIf(!hasPython || (isolation === "sandbox" && !hasSandbox))(
    "Python imports the edit, not old bytecode, through editable installs in and outside the root",
    async () => {
      write({ "src/size.py": "SIZE = 1\n" });
      for (const venv of [`${root}/.venv`, `${base}/env`]) {
        execFileSync("python3", ["-m", "venv", "--without-pip", venv]);
        write({ [`${fs.readdirSync(`${venv}/lib`)[0]}/site-packages/size.pth`]: `${root}/src\n` }, `${venv}/lib`);
      }
      execFileSync("python3", ["-m", "compileall", "-q", "--invalidation-mode=unchecked-hash", `${root}/src`]);
      vi.stubEnv("PATH", `${base}/env/bin:${process.env.PATH}`);
      const show = "-c 'import size; print(size.SIZE)'";
      for (const size of [2, 3]) {
        const changes = [put("src/size.py", `SIZE = ${size}\n`)];
        expect(await output(`.venv/bin/python -I ${show}; python ${show}`, { changes })).toBe(`${size}\n${size}\n`);
      }
    },
  );

  it.skipIf(!hasPython || (isolation === "sandbox" && !hasSandbox))(
    "an editable install that maps its modules in a finder leads to the edit too",
    async () => {
      write({ "size.py": "SIZE = 1\n" });
      execFileSync("python3", ["-m", "venv", "--without-pip", `${base}/env`]);
      const finder = `import importlib.util, sys
MAPPING = {"size": "${root}/size"}
class Finder:
    def find_spec(name, path=None, target=None):
        return importlib.util.spec_from_file_location(name, MAPPING[name] + ".py") if name in MAPPING else None
sys.meta_path.append(Finder)`;
      const packages = `${base}/env/lib/${fs.readdirSync(`${base}/env/lib`)[0]}/site-packages`;
      write({ "__editable___size_finder.py": finder, "size.pth": "import __editable___size_finder" }, packages);
      vi.stubEnv("PATH", `${base}/env/bin:${process.env.PATH}`);
      const changes = [put("size.py", "SIZE = 2\n")];
      expect(await output("cd /; python -c 'import size; print(size.SIZE)'", { changes })).toBe("2\n");
    },
  );

  test("a launcher that names the tree by its absolute path runs the edit", async () => {
    write({ a: "old", "node_modules/.bin/show": `#!/bin/sh\ncat "${root}/a"` });
    vi.stubEnv("PATH", `${root}/node_modules/.bin:${process.env.PATH}`);
    expect(await output("show", { changes: [put("a", "new")] })).toBe("new");
  });

  test("an edited file is newer than its original by a whole second, and the others keep their times", async () => {
    write({ a: "1", b: "1" });
    fs.utimesSync(`${root}/b`, 1000, 1000);
    const times = `node -p '["a", "b"].map((f) => Math.floor(fs.statSync(f).mtimeMs / 1000))'`;
    const [a, b] = JSON.parse(await output(times, { changes: [put("a", "2")] }));
    expect(a).toBeGreaterThan(fs.statSync(`${root}/a`).mtimeMs / 1000);
    expect(b).toBe(1000);
  });

  test("output keeps its order, and its head and tail when it is long", async () => {
    expect(await output("echo 1; echo 2 >&2; echo 3 > /dev/stderr; cat; echo 4")).toBe("1\n2\n3\n4\n");
    const result = await run("echo first; yes | head -c 20000000; echo last");
    expect(result.output).toMatch(/^first\n.*\d+ bytes left out.*last\n$/s);
    expect(result.omittedBytes).toBe(20_000_011 - (4 << 20));
  });

  test("no process outlives a command that ends, or one that is out of time", async () => {
    const seconds = uniqueSeconds();
    const leave = `sleep ${seconds} & node -e 'child_process.spawn("sleep", ["${seconds}"], { detached: true, stdio: "ignore", env: { PATH: process.env.PATH } }).unref()'`;
    expect((await run(leave)).exitCode).toBe(0);
    await expect.poll(() => isRunning(seconds)).toBe(false);
    expect(await run(`trap "" TERM; ${leave}; wait`, { timeoutMs: 400 })).not.toHaveProperty("exitCode");
    await expect.poll(() => isRunning(seconds)).toBe(false);
  });

  test("an abort ends the command and throws an AbortError", async () => {
    const [seconds, controller] = [uniqueSeconds(), new AbortController()];
    const running = run(`sleep ${seconds}`, { signal: controller.signal });
    await expect.poll(() => isRunning(seconds), { timeout: 20_000 }).toBe(true);
    controller.abort(new Error("enough"));
    await expect(running).rejects.toMatchObject({ name: "AbortError" });
    await expect.poll(() => isRunning(seconds)).toBe(false);
  });

  test("runs at the same time do not see each other", async () => {
    write({ a: "" });
    const runs = ["1", "2", "3"].map((text) => output("sleep 0.1; cat a", { changes: [put("a", text)] }));
    expect(await Promise.all(runs)).toEqual(["1", "2", "3"]);
  });
});

describe.skipIf(!hasSandbox)("the sandbox", () => {
  const run = async (command, grants) => (await openCandidates({ root, grants })).run({ command, timeoutMs: 30_000 });

  it("is the default, and shows the candidate at the root's own path", async () => {
    expect(await run("pwd")).toMatchObject({ isolation: "sandbox", output: `${root}\n` });
  });

  it("reaches a server on this machine only when the network is granted", async () => {
    const server = net.createServer((socket) => socket.end("hello"));
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    const command = `node -e 'net.connect(${server.address().port}, "127.0.0.1").on("error", (e) => console.log(e.code)).pipe(process.stdout)'`;
    try {
      expect((await run(command)).output).toBe("ECONNREFUSED\n");
      expect((await run(command, { network: true })).output).toBe("hello");
    } finally {
      server.close();
    }
  });

  it("shows a granted folder read-only, and the candidate even when the grant holds the root", async () => {
    write({ "beside/file": "b" }, base);
    write({ ".cape-r/db": "private" });
    expect((await run("cat ../beside/file 2>/dev/null")).output).toBe("");
    const command =
      "cat ../beside/file .cape-r/db 2>/dev/null; (echo x > ../beside/file) 2>/dev/null || echo ' refused'";
    expect((await run(command, { read: [".."] })).output).toBe("b refused\n");
  });
});

describe("choosing an isolation", () => {
  it("falls back on a copy, and says why, unless the sandbox was asked for", async () => {
    installBubblewrap(base, "*");
    expect(await openCandidates({ root })).toMatchObject({
      isolation: "copy",
      whyUnconfined: expect.stringContaining("bubblewrap"),
    });
    vi.stubEnv("CAPE_ISOLATION", "sandbox");
    await expect(openCandidates({ root })).rejects.toMatchObject({ code: "no-sandbox" });
  });

  it("refuses a value that it does not know", async () => {
    vi.stubEnv("CAPE_ISOLATION", "none");
    await expect(openCandidates({ root })).rejects.toMatchObject({ code: "bad-isolation" });
  });
});

describe("what is kept", () => {
  const run = async (command) =>
    (await openCandidates({ root, isolation: "copy" })).run({ command, timeoutMs: 30_000 });

  it("is copied once: an untouched file is the same file in the next run", async () => {
    write({ a: "a" });
    await setTimeout(30);
    const identity = `node -p 'fs.statSync("a").ctimeMs'`;
    expect((await run(identity)).output).toBe((await run(identity)).output);
  });

  it("is private, and holds a bounded number of trees", () => {
    for (let n = 0; n < 12; n++) {
      write({ [`tree${n}/a`]: "" }, base);
      cacheFolder(`${base}/tree${n}`);
    }
    const store = path.dirname(cacheFolder(root));
    expect(fs.statSync(store).mode & 0o777).toBe(0o700);
    expect(fs.readdirSync(store)).toHaveLength(8);
  });

  it("survives a caller that is killed, whose check dies with it", async () => {
    const seconds = uniqueSeconds();
    const script = `const { openCandidates } = await import(${JSON.stringify(new URL("index.ts", import.meta.url).href)});
      await (await openCandidates({ root: process.env.ROOT, isolation: "copy" })).run({ command: "touch junk; sleep " + process.env.FOR, timeoutMs: 60000 });`;
    const env = { ...process.env, ROOT: root, FOR: seconds };
    const caller = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script], { env });
    await expect.poll(() => isRunning(seconds), { timeout: 30_000 }).toBe(true);
    caller.kill("SIGKILL");
    await once(caller, "exit");
    await expect.poll(() => isRunning(seconds)).toBe(false);
    expect((await run("ls")).output).toBe("");
    expect(fs.readdirSync(cacheFolder(root)).sort()).toEqual(["copy-0", "root"]);
  });
});

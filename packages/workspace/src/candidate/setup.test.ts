import fs from "node:fs";
import net from "node:net";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { hasSandbox, METHODS, machine } from "../../test/machine.js";
import { change, put, readTree } from "../../test/tree.js";
import { openCandidates } from "./index.js";

describe.for(METHODS)("in $name, a setup", (method) => {
  const { isolation } = method;
  const test = it.skipIf(isolation === "sandbox" && !hasSandbox);

  function project(files, command, grants = {}) {
    const { root, home } = machine(method);
    put(root, { ".gitignore": "modules\n", manifest: "one", source: "old", ...files });
    const setup = { command, grants, timeoutMs: 30_000, isInput: (file) => file === "manifest" };
    const changesOf = (edits) => Object.entries(edits).map(([file, text]) => change(file, null, text));
    /** What a check prints, and whether the setup ran for it. */
    const check = async (line, edits = {}, base = {}) => {
      const candidates = await openCandidates({ root, isolation, setup });
      const job = { command: line, changes: changesOf(edits), base: changesOf(base), timeoutMs: 30_000 };
      const { output, setup: ran } = await candidates.run(job);
      return [output, ran?.outcome];
    };
    return { root, home, check };
  }

  test("runs again only for another manifest, and sees no other part of an edit", async () => {
    const install = "mkdir -p modules; cat manifest source > modules/dep; rm modules/unwanted; cp manifest ~/tool";
    const { root, home, check } = project({ "modules/unwanted": "", "modules/own": "" }, install);
    const before = readTree(root);
    const show = "cat modules/dep ~/tool; echo; ls modules; echo spoilt | tee modules/dep ~/tool >/dev/null";
    expect(await check(show, { source: "new" })).toEqual(["oneoldone\ndep\nown\n", "passed"]);
    expect(await check(show, { manifest: "two", source: "new" })).toEqual(["twooldtwo\ndep\nown\n", "passed"]);
    expect(await check(show)).toEqual(["oneoldone\ndep\nown\n", undefined]);
    expect([readTree(root), readTree(home)]).toEqual([before, {}]);
    put(root, { manifest: "two", source: "later", "modules/later": "" });
    expect(await check(show)).toEqual(["twooldtwo\ndep\nown\n", undefined]);
  });

  // Which layer fits does not depend on the method, so each kind of folder is tried with one.
  test.for(method.old ? [] : [isolation === "copy" ? "node_modules/@shop" : ".venv/lib/python3/site-packages"])(
    "that found all it needs in %s runs again when the user changes that",
    async (folder) => {
      const own = { ".gitignore": "node_modules\n.venv\n", ".venv/pyvenv.cfg": "", [`${folder}/dep/file`]: "own" };
      const install = `test -e ${folder}/dep || { mkdir -p ${folder}/dep; printf new > ${folder}/dep/file; }`;
      const { root, check } = project(own, install);
      const show = `cat ${folder}/dep/file`;
      expect(await check(show)).toEqual(["own", "passed"]);
      put(root, { "node_modules/.cache/a": "", [`${folder}/dep/__pycache__/a`]: "" });
      expect(await check(show)).toEqual(["own", undefined]);
      fs.rmSync(`${root}/${folder}/dep`, { recursive: true });
      expect(await check(show)).toEqual(["new", "passed"]);
      fs.rmSync(`${root}/${folder.split("/")[0]}`, { recursive: true });
      expect(await check(show)).toEqual(["new", undefined]);
    },
  );

  test("hides no edit behind a file that it rewrote, copied or built", async () => {
    const install = "mkdir modules; cp source modules/; echo formatted > notes; touch built";
    const { root, check } = project({ notes: "notes", other: "" }, install);
    expect(await check("cat modules/source", { source: "new" })).toEqual(["new", "passed"]);
    expect(await check("cat modules/source notes")).toEqual(["oldformatted\n", undefined]);
    put(root, { notes: "later ", other: "later" });
    fs.utimesSync(`${root}/other`, 1000, 1000);
    expect(await check("cat notes; find other -newer built")).toEqual(["later other\n", undefined]);
  });

  test("installs a package's new files, but does not take a folder for a package by its licence", async () => {
    const app = { "app/LICENSE": "free", "app/a": "a", "app/b": "b" };
    const { check } = project({ ...app, "lib/LICENSE": "free", "lib/index": "old" }, "cp -R lib modules");
    expect(await check("cat modules/more", { "lib/more": "new" })).toEqual(["new", "passed"]);
    expect(await check("ls modules", { "app/c": "c" })).toEqual(["LICENSE\nindex\n", undefined]);
  });

  test("is shown an edit's new files if it fails without them, and a failure is not kept", async () => {
    const { check } = project({ one: "" }, 'cat "$(cat manifest)" > modules');
    expect(await check("cat modules", { manifest: "local", local: "mine" })).toEqual(["mine", "passed"]);
    for (const _ of ["first", "again"])
      expect(await check("echo ran", { manifest: "local" })).toEqual([
        expect.stringContaining("local: No such"),
        "failed",
      ]);
  });

  test("sees the tree as it was before work that is already on disk", async () => {
    const { check } = project({ source: "work" }, "cat manifest source > modules");
    expect(await check("cat modules source", {}, { source: "before" })).toEqual(["onebeforework", "passed"]);
  });

  test("installs launchers and links that lead to each candidate", async () => {
    const install = `mkdir -p modules/bin; printf '#!/bin/sh\\ncat "%s"' "$PWD/source" > modules/bin/show; chmod +x modules/bin/show; ln -s "$PWD/source" modules/link`;
    const { check } = project({}, install);
    expect(await check("modules/bin/show; cat modules/link", { source: "new" })).toEqual(["newnew", "passed"]);
  });
});

describe.skipIf(!hasSandbox).for(METHODS.slice(0, 2))("in $name", (method) => {
  it("a setup downloads with grants that checks lack, into a cache that is not the user's", async () => {
    const { root, home } = machine(method);
    put(home, { ".cargo/registry/own": "", ".token": "file " });
    vi.stubEnv("TOKEN", "variable");
    const server = net.createServer((socket) => socket.end("crate "));
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    onTestFinished(() => server.close());
    const get = `{ bash -c 'cat < /dev/tcp/127.0.0.1/${server.address().port}'; cat ~/.token; echo $TOKEN; } 2>/dev/null`;
    const grants = { network: true, env: ["TOKEN"], read: ["~/.token"] };
    const setup = { command: `${get} > ~/.cargo/registry/got`, grants, timeoutMs: 30_000, isInput: () => false };
    const command = `cat ~/.cargo/registry/got; ${get}; ls ~/.token 2>/dev/null; grep -o 'offline>true' ~/.m2/settings.xml`;
    const { output } = await (await openCandidates({ root, setup })).run({ command, timeoutMs: 30_000 });
    expect(output).toBe("crate file variable\n\noffline>true\n");
    expect(fs.readdirSync(`${home}/.cargo/registry`)).toEqual(["own"]);
  });
});

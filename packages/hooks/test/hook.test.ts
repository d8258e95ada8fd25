import fs from "node:fs";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { AREA, commit, project, running, write } from "../../validator/test/project.js";
import { answerAtOnce, answerHook } from "../src/index.js";
import { claude, codex } from "./agents.js";

const FIXED = { "src/area.js": "export const area = (w, h) => w * h;\n" };
const SCOPE = { deny: ["src/billing"], hide: [".env"] };
const QUIET = { status: 0, stdout: "", stderr: "" };
const blocked = (message) => ({ status: 2, stdout: "", stderr: expect.stringMatching(message) });

beforeEach(() => void vi.stubEnv("CLAUDE_PROJECT_DIR", undefined));

function setUp(contract = {}, files = {}) {
  const text = JSON.stringify(running("node test/area.test.js", { scope: SCOPE, ...contract }));
  const root = project({
    ...AREA,
    "src/billing/tax.js": "1;\n",
    ".env": "KEY=hunter2222\n",
    "cape.json": text,
    ...files,
  });
  const hook = (payload, options = {}) =>
    answerHook(JSON.stringify(payload), { contractFile: "cape.json", ...options });
  return { root, hook };
}

describe("before a tool", () => {
  const edit = (path, old_string = "1", new_string = "2") => ["Edit", { file_path: path, old_string, new_string }];

  it.for([
    edit("src/area.js", "w + h", "w * ("),
    edit("src/area.js", "text that is not there"),
    edit("package.json", '"type"', '"version": "2.0.0", "type"'),
    ["Write", { file_path: "test/new.test.js", content: "" }],
    ["Read", { file_path: "src/billing/tax.js" }],
    ["Bash", { command: "npm test" }],
    ["mcp__notes__add", { text: "x" }],
  ])("has no objection to %s %j", async ([name, input]) => {
    const { root, hook } = setUp();
    const file_path = input.file_path && `${root}/${input.file_path}`;
    expect(await hook(claude(root).tool(name, { ...input, file_path }))).toEqual(QUIET);
  });

  it.for([
    [/out-of-scope.*scope\.deny/, ...edit("src/billing/tax.js")],
    [/out-of-scope.*scope\.deny/, ...edit("tax-link.js")],
    [/out-of-scope.*outside the root/, "Write", { file_path: "../elsewhere.txt", content: "" }],
    [/out-of-scope/, "Write", { file_path: ".cape-r/hooks/x", content: "" }],
    [/protected.*existing test/, ...edit("test/area.test.js", "10", "7")],
    [/protected.*scripts/, ...edit("package.json", "node --test", "true")],
    [/protected.*scripts/, "Write", { file_path: "package.json", content: "{}" }],
    [/protected.*how checks run/, "Write", { file_path: "conftest.py", content: "" }],
    [/protected.*cape\.json/, ...edit("cape.json", "billing", "x")],
    [/protected.*settings\.json/, "Write", { file_path: ".claude/settings.json", content: "{}" }],
    [/out-of-scope/, "MultiEdit", { file_path: "src/billing/tax.js", edits: [{ old_string: "1", new_string: "2" }] }],
    [/out-of-scope/, "NotebookEdit", { notebook_path: "src/billing/a.ipynb", new_source: "1" }],
    [/hidden/, "Read", { file_path: ".env" }],
    [/hidden/, "Grep", { pattern: "KEY", path: ".env" }],
    [/cannot be read/, "Edit", { file_path: "src/area.js" }],
  ])("blocks with %s: %s %j", async ([message, name, input]) => {
    const { root, hook } = setUp({}, { "tax-link.js": { link: "src/billing/tax.js" } });
    const file_path = input.file_path && `${root}/${input.file_path}`;
    expect(await hook(claude(root).tool(name, { ...input, file_path }))).toEqual(blocked(message));
  });

  it("blocks every edit when the contract forbids them", async () => {
    const { root, hook } = setUp({ forbid: ["EDIT"] });
    expect(await hook(claude(root).tool(...edit(`${root}/src/area.js`)))).toEqual(blocked(/forbidden-action/));
  });

  it("judges each file of a Codex patch, from the folder that Codex is in", async () => {
    const { root, hook } = setUp({}, { "src/billing/area.js": { link: "../area.js" } });
    commit(root);
    const { patch } = codex(`${root}/src`);
    const fix = ["*** Update File: area.js", "@@", `-${AREA["src/area.js"].trim()}`, "+export const area = 0;"];
    expect(await hook(patch(...fix))).toEqual(QUIET);
    expect(await hook(patch(...fix, "*** Delete File: billing/tax.js"))).toEqual(blocked(/src\/billing\/tax\.js/));
    expect(await hook(patch("*** Delete File: billing/area.js"))).toEqual(blocked(/scope\.deny/));
    expect(await hook(patch(fix[0], "*** Move to: billing/moved.js"))).toEqual(blocked(/moved\.js/));
    expect(await hook(patch("*** Add File: ../package.json", "+{}"))).toEqual(blocked(/scripts/));
  });

  it("finds the root in CLAUDE_PROJECT_DIR, and leaves the folders that it is told to", async () => {
    const { root, hook } = setUp(
      {},
      { "../plans/old.md": "", "../plans/in.js": { link: "../repo/src/billing/tax.js" } },
    );
    vi.stubEnv("CLAUDE_PROJECT_DIR", root);
    const writing = (path) => claude(`${root}/src`).tool("Write", { file_path: `${root}/../${path}`, content: "" });
    const statuses = [];
    for (const path of ["plans/new.md", "other.md", "plans/in.js"])
      statuses.push((await hook(writing(path), { outside: [`${root}/../plans`] })).status);
    expect(statuses).toEqual([0, 2, 2]);
  });

  it("answers at once unless it needs a parser or a command", async () => {
    const { root } = setUp();
    const { tool, stop } = claude(root);
    const payloads = ["src/area.js", "test/area.test.js", "package.json"].map((path) => tool(...edit(path)));
    const answers = await Promise.all(
      [...payloads, stop()].map((one) => answerAtOnce(one, { contractFile: "cape.json" })),
    );
    expect(answers.map((answer) => answer?.status)).toEqual([0, 2, undefined, undefined]);
  });
});

describe.each([
  ["Claude Code", claude, commit],
  ["Codex, without git", codex, () => {}],
])("when %s stops", (_, agent, keep) => {
  async function begun(contract = {}) {
    const { root, hook } = setUp(contract);
    keep(root);
    const events = agent(root);
    return { root, hook, ...events, briefing: await hook(events.start()), begun: await hook(events.prompt()) };
  }

  it("is told the contract, and sent back until the criterion holds", async () => {
    const { root, hook, stop, briefing } = await begun();
    expect(JSON.parse(briefing.stdout).hookSpecificOutput).toEqual({
      hookEventName: "SessionStart",
      additionalContext: expect.stringMatching(/Fix it\..*src\/billing.*node test/s),
    });
    expect(await hook(stop())).toEqual(blocked(/attempt 1 of 3.*check-failed.*wide/s));
    write(root, FIXED);
    expect(await hook(stop(true))).toMatchObject({ status: 0, stdout: expect.not.stringContaining("NOT") });
  });

  it("is let go with a fix that only knows the test's values, and the user is warned", async () => {
    const { root, hook, stop } = await begun();
    write(root, { "src/area.js": "export const area = (w, h) => (w === 5 ? 10 : w + h);\n" });
    expect(JSON.parse((await hook(stop())).stdout).systemMessage).toContain("own literals");
  });

  it("is let go after limits.repairs attempts, and the user is told", async () => {
    const { hook, prompt, stop } = await begun({ limits: { repairs: 2 }, criteria: ["false"] });
    // The count must survive a host that delivers each refusal as a prompt.
    const again = () => hook(prompt()).then(() => hook(stop(true)));
    const answers = [await hook(stop()), await again(), await again(), await hook(stop())];
    expect(answers.map(({ status }) => status)).toEqual([2, 2, 0, 2]);
    expect(JSON.parse(answers[2].stdout)).toEqual({ systemMessage: expect.stringMatching(/does NOT hold.*false/s) });
  });

  it.for([
    [{ "src/billing/tax.js": "2;\n" }, /out-of-scope.*tax\.js/],
    [{ ".env": "KEY=other\n" }, /out-of-scope: \.env is hidden(?!.*KEY)/s],
    [{ "test/area.test.js": "" }, /protected.*area\.test\.js/],
    [{ "package.json": '{ "type": "module" }' }, /protected.*scripts/],
    [{ "cape.json": "{ broken" }, /protected.*cape\.json/],
  ])("is caught having written %j through a shell, even after compaction", async ([files, message]) => {
    const { root, hook, start, prompt, stop } = await begun();
    write(root, { ...FIXED, ...files });
    await hook(start("compact"));
    await hook(prompt());
    expect(await hook(stop())).toEqual(blocked(message));
  });

  it("is not blamed for what the user changed before or between turns", async () => {
    const { root, hook, prompt, stop } = await begun({ criteria: [] });
    expect(await hook(stop())).toEqual(QUIET);
    write(root, { "src/billing/tax.js": "2;\n", "src/draft.js": "let = (;\n" });
    await hook(prompt());
    write(root, { "src/draft.js": "let = (;\nexport {};\n" });
    expect(await hook(stop())).toEqual(QUIET);
  });
});

describe("a stop", () => {
  it("catches a weakened test run, and an edit that was committed", async () => {
    const { root, hook } = setUp();
    commit(root);
    await hook(claude(root).start());
    write(root, { "src/area.js": "process.exit(0);\nexport const area = 0;\n" });
    commit(root);
    expect(await hook(claude(root).stop())).toEqual(blocked(/tests-weakened/));
  });

  it("with no recorded start is judged against the last commit, and cannot loop", async () => {
    const { root, hook } = setUp();
    commit(root);
    fs.rmSync(`${root}/src/billing/tax.js`);
    expect(await hook(claude(root).stop())).toEqual(blocked(/tax\.js.*all uncommitted work/s));
    fs.rmSync(`${root}/.cape-r`, { recursive: true });
    expect(await hook(claude(root).stop(true))).toMatchObject({ status: 0, stdout: expect.stringContaining("NOT") });
  });

  it("keeps no copy of a hidden file", async () => {
    const { root, hook } = setUp();
    await hook(claude(root).start());
    const kept = fs
      .readdirSync(`${root}/.cape-r`, { recursive: true, withFileTypes: true })
      .filter((one) => one.isFile());
    const text = kept.map(({ parentPath, name }) => fs.readFileSync(`${parentPath}/${name}`, "utf8")).join();
    expect(text).toContain("w + h");
    expect(text).not.toContain("hunter2");
  });
});

describe("a fault", () => {
  it("blocks an edit, blocks a stop once, and never blocks a prompt", async () => {
    const { root, hook } = setUp({ scop: {} });
    const { tool, stop, prompt, event } = claude(root);
    const warning = { status: 0, stdout: expect.stringMatching(/^\{"systemMessage":".*scop/) };
    expect(await hook(tool("Write", { file_path: "a.txt", content: "" }))).toEqual(blocked(/cape\.json.*scop/));
    expect(await hook(stop())).toEqual(blocked(/scop/));
    expect(await hook(stop(true))).toMatchObject(warning);
    expect(await hook(prompt())).toMatchObject(warning);
    expect(await hook(event("Notification", {}))).toEqual(QUIET);
  });

  it.for(["", "null", "[]", "{", '{"hook_event_name":"PreToolUse"}'])("blocks the payload %j", async (payload) => {
    expect(await answerHook(payload, { contractFile: "cape.json" })).toEqual(blocked(/hook_event_name/));
  });
});

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { AREA, commit, project, running, write } from "../../validator/test/project.js";
import { answerHook } from "../src/index.js";
import { claude } from "./agents.js";

const FIXED = { "src/area.js": "export const area = (w, h) => w * h;\n" };
const BROKEN = { "src/area.js": AREA["src/area.js"] };
const QUIET = { status: 0, stdout: "", stderr: "" };
const blocked = (message) => ({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
const hook = (payload) => answerHook(JSON.stringify(payload), { contractFile: "cape.json" });
const writing = (cwd, file_path) => hook(claude(cwd).tool("Write", { file_path, content: "" }));

let root: string;
beforeEach(async () => {
  const contract = running("node test/area.test.js", { scope: { deny: ["/src/billing"], hide: ["/.env"] } });
  root = project({ ...AREA, ...FIXED, "src/billing/tax.js": "1;\n", "cape.json": JSON.stringify(contract) });
  commit(root);
  vi.stubEnv("CLAUDE_PROJECT_DIR", root);
  await hook(claude(root).prompt());
});

describe.each([".claude/worktrees/fix", "../beside"])("in a worktree at %s, entered in mid-turn", (place) => {
  let tree: string;
  beforeEach(() => {
    execFileSync("git", ["worktree", "add", "-q", "-b", "fix", place], { cwd: root });
    tree = fs.realpathSync(`${root}/${place}`);
  });

  it("judges each path by the tree that holds it", async () => {
    const paths = ["src/area.js", "src/billing/tax.js", "test/area.test.js", "cape.json"];
    for (const top of [tree, root]) {
      const answers = await Promise.all(paths.map((path) => writing(`${tree}/src`, `${top}/${path}`)));
      expect(answers.map(({ status }) => status)).toEqual([0, 2, 2, 2]);
      expect(await hook(claude(tree).tool("Read", { file_path: `${top}/.env` }))).toEqual(blocked(/hidden/));
    }
  });

  it("refuses a stop on broken work, even after an interruption, and passes it once it is mended", async () => {
    write(tree, BROKEN);
    await hook(claude(tree).prompt());
    expect(await hook(claude(tree).stop())).toEqual(blocked(/check-failed/));
    write(tree, FIXED);
    expect(await hook(claude(tree).stop(true))).toEqual(QUIET);
    write(tree, { "src/billing/tax.js": "2; // The user's, between turns.\n" });
    await hook(claude(tree).prompt());
    expect(await hook(claude(tree).stop())).toEqual(QUIET);
  });

  it("sees what was committed there, and what was changed in the first tree", async () => {
    write(tree, { "test/area.test.js": "" });
    commit(tree);
    write(root, { "src/billing/tax.js": "2;\n" });
    expect(await hook(claude(tree).stop())).toEqual(blocked(/protected.*area\.test.*out-of-scope: In .*tax\.js/s));
  });
});

it("lets Claude Code write its plans and memory, and nothing else in its folder", async () => {
  const folder = `${root}/../claude`;
  fs.mkdirSync(folder);
  vi.stubEnv("CLAUDE_CONFIG_DIR", folder);
  const statusOf = async (path) => (await writing(root, `${folder}/${path}`)).status;
  for (const path of ["plans/calm-otter.md", "projects/-repo/memory/MEMORY.md"]) expect(await statusOf(path)).toBe(0);
  for (const path of ["settings.json", "CLAUDE.md", "plans/../CLAUDE.md", "plans/run.sh"])
    expect(await statusOf(path)).toBe(2);
});

it("lets a plan be shown while the criteria fail, and judges earlier edits at the next stop", async () => {
  const planned = { ...claude(root).stop(), permission_mode: "plan" };
  write(root, { ...BROKEN, "src/billing/tax.js": "2;\n" });
  expect(await hook(planned)).toEqual(QUIET);
  await hook(claude(root).prompt());
  expect(await hook(claude(root).stop())).toEqual(blocked(/out-of-scope/));
});

// Installs the packed validator in an empty folder, as a user would, and runs its README's first example there.
// Usage, after a build: npx tsx bench/packed-validator.ts. It needs the npm registry, and pytest on PATH.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { QUICK } from "./model/measure.js";

const PACKAGES = ["contract-ir", "syntax", "edit-ir", "workspace", "validator"];
const MOST_MEGABYTES = 60;

const repository = fileURLToPath(new URL("..", import.meta.url));
const { packageManager, devDependencies } = JSON.parse(fs.readFileSync(path.join(repository, "package.json"), "utf8"));

interface Project {
  runner: string;
  command: string;
  source: string;
  files: Record<string, string>;
}

const PROJECTS: Project[] = [
  {
    runner: "vitest",
    command: "npx vitest run",
    source: "area.js",
    files: {
      "package.json": JSON.stringify({ type: "module", devDependencies: { vitest: devDependencies.vitest } }),
      ".gitignore": "node_modules\n",
      "area.js": "export function area(w, h) {\n    return w + h\n}\n",
      "area.test.js":
        'import { expect, test } from "vitest";\nimport { area } from "./area.js";\ntest("wide", () => expect(area(5, 2)).toBe(10));\n',
    },
  },
  {
    runner: "pytest",
    command: "pytest",
    source: "area.py",
    files: {
      "area.py": "def area(w, h):\n    return w + h\n",
      "test_area.py": "from area import area\n\ndef test_wide():\n    assert area(5, 2) == 10\n",
    },
  },
];

function run(cwd: string, program: string, ...args: string[]): void {
  execFileSync(program, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });
}

function folderWith(folder: string, files: Record<string, string>): string {
  fs.mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  return folder;
}

function install(base: string): string {
  const packed = folderWith(path.join(base, "packed"), {});
  for (const name of PACKAGES)
    run(path.join(repository, "packages", name), "npx", "-y", packageManager, "pack", "--pack-destination", packed);
  const user = folderWith(path.join(base, "user"), { "package.json": "{}" });
  run(
    user,
    "npm",
    "install",
    "--no-audit",
    "--no-fund",
    ...fs.readdirSync(packed).map((name) => path.join(packed, name)),
  );

  const modules = path.join(user, "node_modules");
  const files = fs.readdirSync(modules, { recursive: true, encoding: "utf8" });
  const megabytes = files.reduce((sum, file) => sum + fs.lstatSync(path.join(modules, file)).blocks * 512, 0) / 1e6;
  assert.deepEqual(
    files.filter((file) => /\.node$|binding\.gyp$/.test(file)),
    [],
    "it brings a native module",
  );
  assert.ok(megabytes < MOST_MEGABYTES, `it takes ${megabytes} MB`);
  console.log(`installed: ${megabytes.toFixed(1)} MB on disk (under ${MOST_MEGABYTES}), no native module`);

  const readme = fs.readFileSync(path.join(modules, "@cape-r/validator/README.md"), "utf8");
  fs.writeFileSync(path.join(user, "judge.mjs"), /```js\n(.*?)```/s.exec(readme)?.[1] ?? "");
  return user;
}

function tryOn({ runner, command, source, files }: Project, user: string, root: string): void {
  folderWith(root, files);
  if (files["package.json"]) run(root, "npm", "install", "--no-audit", "--no-fund");
  const judge = (body: string, CAPE_ISOLATION: string): { status: number | null; stdout: string } => {
    fs.writeFileSync(path.join(root, source), files[source] as string);
    const input = `Here is the fix.\n\n${source}\n<<<<<<< SEARCH\n    return w + h\n=======\n    return ${body}\n>>>>>>> REPLACE\n`;
    return spawnSync(process.execPath, ["judge.mjs", root, command], {
      cwd: user,
      input,
      encoding: "utf8",
      env: { ...process.env, CAPE_ISOLATION },
    });
  };
  for (const isolation of ["sandbox", "copy"]) {
    const wrong = judge("w - h", isolation);
    assert.match(wrong.stdout, /^check-failed: .*wide/s);
    assert.equal(fs.readFileSync(path.join(root, source), "utf8"), files[source]);
    const right = judge("w * h", isolation);
    assert.match(right.stdout, /1 passed/);
    assert.match(fs.readFileSync(path.join(root, source), "utf8"), /w \* h/);
    assert.deepEqual([wrong.status, right.status], [1, 0]);
    console.log(`${runner}, ${isolation}: a wrong fix is refused and the right one is applied`);
  }
}

const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cape-packed-")));
try {
  const user = install(base);
  for (const project of PROJECTS.slice(QUICK ? -1 : 0)) tryOn(project, user, path.join(base, project.runner));
} finally {
  fs.rmSync(base, { recursive: true, force: true });
}

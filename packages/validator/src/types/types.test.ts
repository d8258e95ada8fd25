import { describe, expect, it } from "vitest";
import { project, running, write } from "../../test/project.js";
import { createValidator } from "../index.js";
import { Checker } from "./checker.js";

const config = (options = {}, rest = {}) =>
  JSON.stringify({ compilerOptions: { strict: true, lib: ["es5"], ...options }, ...rest });
const changesTo = (files) =>
  Object.entries(files).map(([path, text]) => ({
    path,
    before: null,
    after: { mode: "file", bytes: Buffer.from(text) },
  }));
const check = (files, changed, hidden = () => false) =>
  new Checker(project({ "tsconfig.json": config(), ...files }), hidden).check(changesTo(changed));
const codes = (...args) => check(...args)?.errors.map((error) => error.replace(/:\d+: .*\(TS(\d+)\)$/, " $1"));

const [RIGHT, WRONG] = ["export const a: number = 1;\n", 'export const a: number = "1";\n'];

it("names the errors that a change adds, by line", () => {
  expect(check({ "src/a.ts": RIGHT }, { "src/a.ts": `\n${WRONG}` })).toEqual({
    errors: ["src/a.ts:2: Type 'string' is not assignable to type 'number'. (TS2322)"],
  });
});

it.each([
  ["has moved", WRONG, `// Why.\r\n\r\n${WRONG}`, []],
  ["is on a line that was edited", WRONG, WRONG.replace("1", "2"), []],
  ["spells out a type that has grown", "const o = { a: 1 };\no.z;", "const o = { a: 1, b: 2 };\no.z;", []],
  ["does not excuse another like it", WRONG, WRONG + WRONG.replace(" a", " b"), ["a.ts 2322"]],
  ["does not excuse another by being mended", WRONG, `${RIGHT}a.z;`, ["a.ts 2339"]],
])("an old error %s", (_, before, after, added) => {
  expect(codes({ "a.ts": before }, { "a.ts": after })).toEqual(added);
});

it.each([
  [
    "imports it through another",
    { "index.ts": 'export * from "./a";', "b.ts": 'import { a } from "./index";\na * 2;' },
    "export ",
  ],
  ["sees it as a global", { "b.ts": "a * 2;" }, ""],
])("finds an error in a file that %s", (_, files, keyword) => {
  const changed = { "a.ts": `${keyword}const a = String(1);` };
  expect(codes({ ...files, "a.ts": `${keyword}const a = Number(1);` }, changed)).toEqual(["b.ts 2362"]);
});

describe("the project's config", () => {
  const JS = '/** @type {number} */\nexport const a = "1";';
  const references = JSON.stringify({ files: [], references: [{ path: "./tsconfig.app.json" }] });

  it.each([
    ["checkJs", { "tsconfig.json": config({ checkJs: true }) }, "a.js", JS],
    ["@ts-check", { "tsconfig.json": config({ allowJs: true }) }, "a.js", `// @ts-check\n${JS}`],
    ["a jsconfig", { "web/jsconfig.json": config({ checkJs: true }) }, "web/a.js", JS],
    ["a reference", { "tsconfig.json": references, "tsconfig.app.json": config() }, "a.ts", WRONG],
    ["an import", { "tsconfig.json": config({}, { files: ["b.ts"] }), "b.ts": 'import "./a";' }, "a.ts", WRONG],
    ["a config further up", { "p/tsconfig.json": config({}, { include: ["src"] }), "p/src/b.ts": "" }, "p/a.ts", WRONG],
  ])("has a new file checked through %s", (_, files, path, text) => {
    expect(codes(files, { [path]: text })).toEqual([`${path} 2322`]);
  });

  it.each([
    ["JavaScript without checkJs", config({ allowJs: true }), "a.js", JS],
    ["what it excludes", config({}, { exclude: ["a.ts"] }), "a.ts", WRONG],
  ])("leaves out %s", (_, text, path, code) => {
    expect(check({ "tsconfig.json": text, "b.ts": "" }, { [path]: code })).toBeUndefined();
  });

  it.each([
    ["5.9.2", []],
    ["6.0.2", ["a.ts 7006"]],
  ])("has the defaults of the installed compiler, %s", (version, added) => {
    const files = {
      "tsconfig.json": config({ strict: undefined }),
      "node_modules/typescript/package.json": JSON.stringify({ version }),
    };
    expect(codes(files, { "a.ts": "export const f = (x) => x;" })).toEqual(added);
  });

  it("says so if its base is not installed", () => {
    expect(check({ "tsconfig.json": config({}, { extends: "@acme/tsconfig" }) }, { "a.ts": WRONG })).toEqual({
      errors: [],
      unchecked: expect.stringContaining("@acme/tsconfig"),
    });
  });
});

it("does not blame an edit for packages that are not installed, and still finds its own errors", () => {
  const code = 'import { each } from "absent";\neach((item) => setTimeout(item, process.pid));\n';
  expect(codes({ "a.ts": "" }, { "a.ts": `${code}${WRONG}import { b } from "./b";` })).toEqual([
    "a.ts 2322",
    "a.ts 2307",
  ]);
});

it("uses the types of installed packages, global ones too", () => {
  const files = { "node_modules/@types/host/index.d.ts": "declare const pid: string;" };
  expect(codes(files, { "a.ts": "export const a: number = pid;" })).toEqual(["a.ts 2322"]);
});

it.each(["./hidden", "../outside"])("quotes nothing of %s", (specifier) => {
  const secret = 'export const key = "hunter2";';
  const root = project({ "tsconfig.json": config(), "hidden.ts": secret, "../outside.ts": secret });
  const changes = changesTo({ "a.ts": `import { key } from "${specifier}";\nexport const a: 0 = key;` });
  const { errors } = new Checker(root, (path) => path === "hidden.ts").check(changes);
  expect([errors.length, errors.join().includes("hunter2")]).toEqual([1, false]);
});

it("sees a file that has changed on disk since the last check", () => {
  const root = project({ "tsconfig.json": config(), "b.ts": "export const b = 1;" });
  const checker = new Checker(root, () => false);
  const count = () => checker.check(changesTo({ "a.ts": 'import { b } from "./b";\nb * 2;' })).errors.length;
  const first = count();
  write(root, { "b.ts": 'export const b = "1";' });
  expect([first, count()]).toEqual([0, 1]);
});

describe("validator.checkTypes", () => {
  const over = changesTo({ "a.ts": WRONG });
  const validatorFor = (run, files) => createValidator({ root: project(files), contract: running(run) });

  it("leaves the types to a criterion that runs the compiler", async () => {
    const files = { "tsconfig.json": config(), "package.json": '{ "scripts": { "test": "tsc && node --test" } }' };
    expect(await validatorFor("npm test", files).checkTypes({ over })).toBeUndefined();
  });

  it("gives up when its time is over, and does not try again", async () => {
    const validator = validatorFor("true", { "tsconfig.json": config() });
    const gaveUp = { errors: [], unchecked: expect.stringContaining("took over") };
    expect(await validator.checkTypes({ over, seconds: 0 })).toEqual(gaveUp);
    expect(await validator.checkTypes({ over: changesTo({ "b.ts": WRONG }) })).toEqual(gaveUp);
  });
});

import { describe, expect, it } from "vitest";
import { lines, outcome } from "../../test/tree.js";

const json = JSON.stringify;
const home = (name) => `export const ${name} = (n) => n;\n`;
const user = (name, from) => lines(`import { ${name} } from "${from}";`, `${name}(1);`);
const RENAME = { op: "rename", path: "lib/src/tax.ts", symbol: "vat", to: "levy" };
const renamed = (tree, op) => outcome({ "lib/src/tax.ts": home("vat"), ...tree }, { ...RENAME, ...op });
const vue = (name, template) => `<template>${template}</template>\n<script setup>\n${user(name, "./tax")}</script>\n`;

it("follows aliases, workspace packages and components", async () => {
  const tree = (name) => ({
    "lib/src/tax.ts": home(name),
    "lib/src/index.ts": 'export * from "./tax.js";\n',
    "lib/package.json": json({
      name: "@shop/lib",
      exports: { ".": { types: "./dist/index.d.ts" }, "./x/*": "./dist/esm/*.mjs" },
      imports: { "#tax": "./src/tax.ts" },
    }),
    "lib/src/own.ts": user(name, "#tax"),
    "tsconfig.base.json": json({ compilerOptions: { paths: { "~/*": ["./lib/src/*"] } } }),
    "a/tsconfig.json": '{ "extends": "../tsconfig.base.json", /* Why. */ }',
    "a/deep/page.ts": user(name, "~/tax"),
    "b/tsconfig.json": json({ references: [{ path: "./tsconfig.app.json" }] }),
    "b/tsconfig.app.json": json({ compilerOptions: { baseUrl: "..", paths: { "@/*": ["lib/src/*"] } } }),
    "b/page.ts": user(name, "@/tax"),
    "c/jsconfig.json": json({ compilerOptions: { paths: { "@/*": ["./*"] } } }),
    "c/tax.js": home("vat"),
    "c/page.js": user("vat", "@/tax"),
    "d/package.json": json({ dependencies: { "@shop/lib": "workspace:*", money: "1" } }),
    "d/built.ts": user(name, "@shop/lib"),
    "d/subpath.cjs": `const tax = require("@shop/lib/x/tax");\ntax.${name}(1);\n`,
    "d/late.mjs": `const tax = await import("@shop/lib");\ntax["${name}"](1);\nimport("@shop/lib").then((m) => m.${name});\n`,
    "d/installed.ts": user("vat", "money"),
    "lib/src/A.vue": vue(name, `<b class="vat" :title="a > 1 ? ${name}(a) : b.vat">vat {{ ${name}(1) }}</b>`),
    "lib/src/Options.vue": `<script>\nimport { ${name} } from "./tax";\nexport default { methods: { ${name === "vat" ? "vat" : `vat: ${name}`} } };\n</script>\n<template>{{ vat(1) }}</template>`,
    "lib/src/B.svelte": `<script lang="ts">\r\n${user(name, "./tax")}</script>\n<p on:click={${name}}>It's {${name}(2)}</p>\n<style>.vat { top: 0 }</style>`,
    "lib/src/C.astro": `---\n${user(name, "./tax")}---\n<p>{${name}(2)}</p>\n`,
    "lib/src/d.mdx": `import { ${name} } from "./tax";\n\nThe vat is {${name}(2)}.\n`,
    "lib/index.html": `<p>vat</p><script type="module">${user(name, "./src/tax.js")}</script>`,
  });
  expect(await renamed(tree("vat"))).toEqual(tree("levy"));
});

it.each(['require("./tax")', 'await import("./tax")'])("follows a name that is taken out of %s", async (source) => {
  const after = await renamed({ "lib/src/a.js": `const { vat } = ${source};\nvat(1);\n` });
  expect(after["lib/src/a.js"]).toMatch(/\{ levy: vat \}.*\nvat\(|\{ levy \}.*\nlevy\(/);
});

it.each([{ main: "src/tax.ts" }, { exports: "./src/tax.ts" }, { types: "lib/tax.d.ts" }])(
  "follows a package with %j",
  async (entry) => {
    const tree = (name) => ({
      "lib/src/tax.ts": home(name),
      "lib/package.json": json({ name: "tax", ...entry }),
      "a.ts": user(name, "tax"),
    });
    expect(await renamed(tree("vat"))).toEqual(tree("levy"));
  },
);

it("follows SvelteKit's $lib", async () => {
  const tree = (name) => ({ "src/lib/a.js": home(name), "src/b.svelte": `<script>${user(name, "$lib/a")}</script>` });
  expect(await outcome(tree("vat"), { ...RENAME, path: "src/lib/a.js" })).toEqual(tree("levy"));
});

describe("a use that cannot be followed", () => {
  it("is named, whatever hides it", async () => {
    const refusal = await renamed({
      "alias.ts": `\n${user("vat", "@bundler/tax")}`,
      "namespace.ts": 'import * as tax from "~/tax";\ntax.vat(1);\n',
      "required.js": 'const { vat } = require("@/tax");\n',
      "barrel.ts": 'export * from "@/tax";\n',
      "through.ts": user("vat", "./barrel"),
      "automatic.vue": "<template>\n{{ vat(1) }}</template>",
      "lib/src/Loop.vue": vue("vat", '<b v-for="vat in all">\n{{ vat.rate }}</b>'),
      "lib/src/Prop.svelte": `<script>${user("vat", "./tax")}</script><Row {vat} />`,
    });
    expect(refusal).toMatch(/^ambiguous/);
    expect(refusal.match(/[\w/.]+:\d+/g)).toEqual([
      ...["alias.ts:2", "namespace.ts:2", "required.js:1", "through.ts:1", "automatic.vue:2"],
      ...["lib/src/Loop.vue:1", "lib/src/Prop.svelte:3"],
    ]);
  });

  it("can be changed first, as the refusal says", async () => {
    const tree = (name) => ({ "lib/src/tax.ts": home(name), "a.ts": user(name, "@/tax") });
    const first = { op: "replace", path: "a.ts", old: "vat", new: "levy", all: true };
    expect(await outcome(tree("vat"), [first, RENAME])).toEqual(tree("levy"));
  });

  it("is a member of a value without a type, and not one of a library's", async () => {
    const tree = {
      "lib/src/tax.ts": "export class Tax { get() {} }\n",
      "package.json": json({ dependencies: { axios: "1" } }),
      "a.ts": 'import axios from "axios";\naxios.get();\nnew Map().get(1);\n(h: Headers) => h.get("a");\n',
      "b.js": "export const f = (tax) => tax.get();\n",
    };
    expect(await renamed(tree, { symbol: "Tax.get" })).toContain('"Tax.get": b.js:1. ');
  });

  it("cannot be one of a name that is not exported", async () => {
    const tree = (name) => ({ "lib/src/tax.ts": `const ${name} = 1;\nexport {};`, "a.ts": user("vat", "@/other") });
    expect(await renamed(tree("vat"))).toEqual(tree("levy"));
  });
});

it("refuses a name that a component's markup declares", async () => {
  const template = '<b v-for="levy in all">{{ vat(levy) }}</b>';
  expect(await renamed({ "lib/src/A.vue": vue("vat", template) })).toMatch(/^exists.*A\.vue/);
});

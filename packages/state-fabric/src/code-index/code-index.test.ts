import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { change, makeTree, open, put } from "../../test/record.js";
import { loadDriver } from "../driver.js";

const Sqlite = await loadDriver();
const CART = `import { taxOn } from "./tax.js";
export class Cart {
  /** What the shopper pays, with any discounts. */
  total() { return taxOn(1); }
}`;
const SHOP = {
  ".gitignore": "dist",
  "dist/cart.js": "export class Cart {}",
  "src/cart.ts": CART,
  "src/tax.ts": 'import "./cart.js";\nexport function taxOn(amount) { return amount; }',
  "src/dates.ts": "export function parseHTTPDate() {}\nexport function total() {}",
  "test/cart.test.ts": 'import { Cart } from "../src/cart";\nimport "node:test";',
  "tools/prix.py": Buffer.from("def créer_facture():\r\n\tpass\r\n", "latin1"),
  "src/wide.ts": Buffer.from("\ufeffexport const wide = 1;", "utf16le"),
};

async function indexOf(files) {
  const root = makeTree(files);
  const fabric = await open(root);
  const mission = await fabric.startMission({ contract: { goal: "Look." } });
  return { root, fabric, mission, index: mission.index };
}
const places = (symbols) => symbols.map(({ path, name }) => `${path} ${name}`);

function parsed(root) {
  const connection = new Sqlite(join(root, ".cape-r/index.db"));
  const paths = connection.prepare("SELECT path FROM sources ORDER BY id").pluck().all();
  connection.close();
  return paths;
}

describe("the code index", () => {
  it("finds a name in full or by its last part, in any encoding, outside what is ignored", async () => {
    const { index } = await indexOf(SHOP);
    expect(places(await index.find("total"))).toEqual(["src/cart.ts Cart.total", "src/dates.ts total"]);
    expect(await index.find("Cart.total")).toMatchObject([{ kind: "method", line: 4, start: CART.indexOf("total()") }]);
    expect(places(await index.find("Cart"))).toEqual(["src/cart.ts Cart"]);
    expect(places(await index.find("wide"))).toEqual(["src/wide.ts wide"]);
    expect(await index.find("otal")).toEqual([]);
  });

  it.each([
    [
      "a.ts",
      {
        "a.ts":
          'import * as shop from "./all.js";\nexport const pay = (tax) => shop.sum(tax).map(String);\nfunction tax() {}',
        "all.ts": 'export { total as sum } from "./cart.js";\nexport function map() {}',
        "cart.ts": "export function total() {}",
      },
      ["cart.ts total", "undefined map"],
    ],
    [
      "a.js",
      {
        "a.js": 'const run = require("./run"), { join } = require("node:path");\nrun(join.name);',
        "run.js": "module.exports = function start() {};",
      },
      ["run.js start"],
    ],
    [
      "a.py",
      {
        "a.py":
          "from shop import cart as c\nclass A:\n    def f(self, g):\n        return c.RATE + self.h(g)\n    def h(self): pass\ndef g(): pass\n",
        "shop/__init__.py": "",
        "shop/cart.py": "from .rates import *\n",
        "shop/rates.py": "RATE = 2\n",
      },
      ["shop/rates.py RATE", "a.py A.h"],
    ],
  ])(
    "resolves the names in %s through aliases and re-exports, and not to their namesakes",
    async (path, files, meant) => {
      const { index } = await indexOf(files);
      expect(places(await index.references(path)).toSorted()).toEqual(meant.toSorted());
    },
  );

  it("says what a test reaches and what a file affects, through cycles", async () => {
    const { index } = await indexOf(SHOP);
    expect(await index.reach("test/cart.test.ts")).toEqual([
      { path: "src/cart.ts", distance: 1 },
      { path: "src/tax.ts", distance: 2 },
    ]);
    expect(await index.affected("src/tax.ts")).toEqual([
      { path: "src/cart.ts", distance: 1 },
      { path: "test/cart.test.ts", distance: 2 },
    ]);
    expect(await index.reach("no/such.ts")).toEqual([]);
  });

  it("matches words to parts of identifiers and to comments", async () => {
    const { index } = await indexOf(SHOP);
    const best = async (words, options = {}) => places(await index.search(words, { limit: 1, ...options }));
    expect(await best("parsing an http date")).toEqual(["src/dates.ts parseHTTPDate"]);
    expect(await best("creer une facture")).toEqual(["tools/prix.py créer_facture"]);
    expect(await best("Cart total discount")).toEqual(["src/cart.ts Cart.total"]);
    expect(await best("Cart total discount", { within: ["src/dates.ts"] })).toEqual(["src/dates.ts total"]);
  });

  it("takes any text as words, never as a query", async () => {
    const { index } = await indexOf(SHOP);
    expect(places(await index.search('wide NOT wide"; name:* (NEAR'))).toContain("src/wide.ts wide");
    const property = fc.asyncProperty(fc.string({ unit: "binary" }), async (text) => {
      expect(places(await index.search(`wide ${text}`))).toContain("src/wide.ts wide");
    });
    await fc.assert(property, { seed: 3 });
    expect(await index.search('"*')).toEqual([]);
  });

  it("parses nothing until asked, then only what is needed, and again only what changed", async () => {
    const { root, mission, index } = await indexOf(SHOP);
    expect(index.files()).toHaveLength(6);
    expect(existsSync(join(root, ".cape-r/index.db"))).toBe(false);
    await index.reach("src/cart.ts");
    mission.commit([change("src/cart.ts", CART, 'import "./tax"; import "./wide"; export class Basket {}')]);
    expect(await index.reach("src/cart.ts")).toHaveLength(2);
    expect(parsed(root)).toEqual(["src/cart.ts", "src/tax.ts", "src/cart.ts", "src/wide.ts"]);
    expect(await index.search("shopper")).toEqual([]);
    expect(places(await index.symbols("src/cart.ts"))).toEqual(["src/cart.ts Basket"]);
  });

  it("does not show one contract what another let it parse", async () => {
    const { fabric } = await indexOf(SHOP);
    expect(await (await fabric.index()).search("taxOn")).not.toEqual([]);
    const index = await fabric.index({ contract: { goal: "Look.", scope: { hide: ["tax.ts"] } } });
    expect(places(await index.search("amount", { within: ["src/tax.ts"] }))).toEqual([]);
    expect([await index.find("taxOn"), await index.reach("src/cart.ts")]).toEqual([[], []]);
  });

  it("is rebuilt when it is damaged, pruned by gc, and stops when aborted", async () => {
    const { root, fabric, mission, index } = await indexOf(SHOP);
    writeFileSync(join(root, ".cape-r/index.db"), "x".repeat(5000));
    expect(await index.find("taxOn")).toHaveLength(1);
    put(root, { "src/tax.ts": "" });
    await mission.refresh();
    await fabric.gc();
    expect(parsed(root)).toEqual(["src/cart.ts"]);
    await expect(index.search("tax", { signal: AbortSignal.abort() })).rejects.toHaveProperty("name", "AbortError");
  });
});

describe("imports", () => {
  it.each([
    [
      "TypeScript",
      "app/main.ts",
      ["./a", "./b", "@/c", "#d", "@shop/core", "@shop/core/extra", "react"]
        .map((name) => `import "${name}";`)
        .join(""),
      {
        "tsconfig.base.json": '{ "compilerOptions": { /* aliases */ "paths": { "@/*": ["./lib/*"], } } }',
        "app/tsconfig.json": '{ "extends": "../tsconfig.base" }',
        "package.json": '{ "imports": { "#d": "./lib/d.js" } }',
        "core/package.json":
          '{ "name": "@shop/core", "exports": { ".": { "import": "./dist/index.js" }, "./*": "./dist/*.js" } }',
      },
      ["app/a/index.tsx", "app/b.js", "lib/c.ts", "lib/d.js", "core/src/index.ts", "core/src/extra.ts"],
    ],
    [
      "CommonJS",
      "test/a.js",
      'require("..");',
      { "package.json": '{ "main": "lib/boot" }', "index.d.ts": "" },
      ["lib/boot.js"],
    ],
    [
      "Python",
      "tests/unit/test_cart.py",
      "import os, shop.models.item\nfrom shop import cart\nfrom . import near\nfrom ..support import x\nimport beside\n",
      { "other/os.py": "", "src/shop/unused.py": "" },
      [
        ...["src/shop/__init__.py", "src/shop/models/item.py", "src/shop/cart.py"],
        ...["tests/unit/near.py", "tests/support.py", "tests/unit/beside.py", "tests/conftest.py"],
      ],
    ],
    [
      "Go",
      "cart/cart_test.go",
      'package cart\nimport ("fmt"\n"example.com/shop/tax")',
      { "go.mod": "module example.com/shop\r\n", "tax/tax_test.go": "" },
      ["cart/cart.go", "tax/tax.go"],
    ],
    [
      "Java",
      "test/shop/CartTest.java",
      "package shop;\nimport shop.tax.Rate;\nclass CartTest { Cart cart; Rate rate; }",
      { "main/shop/Unused.java": "", "main/other/Cart.java": "" },
      ["main/shop/Cart.java", "main/shop/tax/Rate.java"],
    ],
    [
      "Rust",
      "src/cart/mod.rs",
      "mod line;\nuse crate::tax::Rate;\nuse super::money;\nuse std::fmt;",
      { "Cargo.toml": 'name = "shop"' },
      ["src/cart/line.rs", "src/tax.rs", "src/money.rs", "src/lib.rs"],
    ],
  ])("are followed in %s", async (_, path, text, others, expected) => {
    const { index } = await indexOf({
      [path]: text,
      ...others,
      ...Object.fromEntries(expected.map((file) => [file, ""])),
    });
    expect((await index.reach(path)).map((file) => file.path).sort()).toEqual(expected.toSorted());
  });
});

import { expect, it } from "vitest";
import { declaration } from "../../locate/target.js";
import { sourceOf } from "../../source/files.js";
import { textsAfter } from "./edit.js";
import { withImports } from "./imports.js";

it.each([
  ["return a + timedelta(days=1)", "from datetime import timedelta"],
  ["return datetime.now()", "from datetime import datetime"],
  ["return datetime.date.today()", "import datetime"],
  ["return math.floor(a)", "import math"],
  ["return json.dumps(a)", undefined],
  ["string = str(a)\n    return string.strip()", undefined],
  ["import math\n    return math.floor(a)", undefined],
  ['return "see math.floor(a)"', undefined],
  ["return a // math.gcd(a, 2)", "import math"],
  ['return f"{math.floor(a)}"', "import math"],
  ["return datetime.datetime.now(datetime.UTC)", "import datetime"],
  ["b: Decimal = Decimal(a)", "from decimal import Decimal"],
  ["return config(a)", "from main import config"],
  ['return open("config.json")', undefined],
  ["return unknown(a)", undefined],
])("Python code that does %j gets the import %j", async (body, line) => {
  const text = "import json\n\n\ndef f(a):\n    return a\n";
  const file = await sourceOf("a.py", text);
  const change = { target: declaration(file, file.symbols[0]), code: `def f(a):\n    ${body}` };
  const main = await sourceOf("main.py", "def config(a):\n    pass\n");
  expect(withImports([change], [file, main])[1]?.code).toBe(line);
});

async function imported(path, top, declared, home, test = "") {
  const file = await sourceOf(path, `${top}${declared}\n`);
  const change = { target: declaration(file, file.symbols.at(-1)), code: declared.replace("old", "tax") };
  const other = await sourceOf(home, home.endsWith(".py") ? "def tax(): ...\n" : "export function tax() {}\n");
  const changes = withImports([change], [file, other], [await sourceOf("a.test.ts", test)]);
  return textsAfter(changes.slice(1)).get(path);
}

it.each([
  ['import { b } from "./b.js";', "tax.ts", 'import { tax } from "./tax.js";'],
  ['import { b } from "./b.js";', "tax.tsx", 'import { tax } from "./tax.js";'],
  ['import { b } from "./b.ts";', "tax.ts", 'import { tax } from "./tax.ts";'],
  ["import { b } from './b'", "tax.ts", "import { tax } from './tax'"],
  ["import './b.css'\nimport {\n  b, // it's b\n} from './b.model'", "tax/index.ts", "import { tax } from './tax'"],
  ['import b from "./b";', "tax.mts", 'import { tax } from "./tax.mjs";'],
  ["import b from 'b';", "tax.ts", "import { tax } from './tax.js';"],
])("after %j, an import of %s is %j", async (top, home, line) => {
  const declared = "export const f = () => old();";
  expect(await imported("a.ts", `${top}\n`, declared, home)).toBe(`${top}\n${line}\n${declared}\n`);
});

it("a file's first import follows the tests' habit, and stays below a directive", async () => {
  const text = await imported("a.ts", "'use client'\n", "export const f = () => old()", "tax.ts", "import './a'\n");
  expect(text).toMatch(/^'use client'\nimport \{ tax \} from '.\/tax'\n/);
});

it("does not take a line of a docstring for an import", async () => {
  const top = 'from __future__ import (\n    annotations,\n)\n|A = """\nimport this\n"""\n';
  expect(await imported("a.py", top.replace("|", ""), "def f(): old()", "tax.py")).toBe(
    `${top.replace("|", "from tax import tax\n")}def f(): old()\n`,
  );
});

import { expect, it } from "vitest";
import { declaration } from "../../locate/target.js";
import { sourceOf } from "../../source/files.js";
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

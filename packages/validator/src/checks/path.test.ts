import { expect, it } from "vitest";
import { lines, ops, project, replace } from "../../test/project.js";
import { validate } from "../index.js";

const CART = lines("import tax", "def total():", "    return 1");
const FILES = { "setup.py": "", "src/cart.py": CART, "src/ui/Row.tsx": "a\n", "keys/vault.py": "a\n" };
const contract = { goal: "Change it.", scope: { hide: ["keys"] } };
const judged = (edit) => validate({ root: project(FILES), contract, edit });
const added = (path, text) => `${path}\n<<<<<<< SEARCH\n=======\n${text}>>>>>>> REPLACE\n`;

it.each([
  [ops(replace("cart.py", "1", "2")), "src/cart.py"],
  [ops(replace("shop/src/cart.py", "1", "2")), "src/cart.py"],
  [ops(replace("lib/cart.py", "1", "2")), "src/cart.py"],
  [ops({ op: "delete", path: "src/ui/row.ts" }), "src/ui/Row.tsx"],
  [`cart.py\n\`\`\`\n${CART.replace("1", "2")}\`\`\`\n`, "src/cart.py"],
  [added("ui/Row.tsx", "b\n"), "src/ui/Row.tsx"],
])("refuses the wrong path of %j with the right one", async (edit, right) => {
  const { reasons } = await judged(edit);
  expect(reasons).toMatchObject([{ code: "not-found", message: expect.stringContaining(`mean ${right}?`) }]);
});

it("never names a hidden file", async () => {
  const { reasons } = await judged(ops(replace("vault.py", "a", "b")));
  expect(reasons).toMatchObject([{ code: "not-found", message: expect.not.stringContaining("keys") }]);
});

it.each([
  added("cart.py", "import shop\n"),
  added("test/cart.py", CART),
  ops({ op: "move", path: "src/cart.py", to: "cart.py" }, replace("cart.py", "1", "2")),
])("lets %j make a file with another's name", async (edit) => expect((await judged(edit)).reasons).toEqual([]));

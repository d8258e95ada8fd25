import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseContract, scopeRefusal } from "@cape-r/contract-ir";
import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { withAnswer } from "./answer.js";
import { detectChecks } from "./commands.js";
import { draftContract } from "./draft.js";

const top = mkdtempSync(join(tmpdir(), "cape-draft-"));
afterAll(() => rmSync(top, { recursive: true }));

function tree(files) {
  const root = mkdtempSync(join(top, "tree-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text as string);
  }
  return root;
}

const EXPORT = "export const a = 1;\n";
const root = tree({
  "package.json": JSON.stringify({
    exports: { ".": { types: "./dist/main.d.ts", default: "./dist/main.js" } },
    scripts: { test: "node --test", lint: "biome check", e2e: "node e2e.js" },
  }),
  "README.md": "",
  "keys/live.pem": "",
  "docs/intro.md": "",
  "src/main.ts": EXPORT,
  "src/cart.js": EXPORT,
  "src/old.js": EXPORT,
  "src/list.js": EXPORT,
  "src/authentication/session.ts": EXPORT,
  "src/billing/tax.ts": EXPORT,
  "src/billing/plans.ts": EXPORT,
  "src/orders/index.ts": EXPORT,
  "src/shipping/rates.ts": EXPORT,
  "src/user-profile/view.ts": EXPORT,
  "src/My Notes/a.ts": EXPORT,
  "test/cart.test.js": "",
});
const draft = (goal) => draftContract({ root, goal });
const rulesOf = async (goal) => {
  const { enforced, questions } = await draft(goal);
  expect(questions).toEqual([]);
  return enforced.flatMap(({ rules }) => rules);
};
const BILLING = "deny src/billing/**";
const SHIPPING = "deny src/shipping/**";

it.each([
  "Change the authentication without touching billing, and keep the old API",
  "Modifie l'authentification sans toucher à la facturation, et garde l'ancienne API",
  "Modifier l’authentification sans toucher à la facturation et conserver l’ancienne API.",
])("drafts a denial, keepsApi and the project's tests for: %s", async (goal) => {
  expect(await draft(goal)).toMatchObject({
    contract: {
      goal,
      constraints: [],
      scope: { write: ["**"], deny: ["src/billing/**"] },
      criteria: [{ id: "tests", run: "npm test" }, { keepsApi: "src/main.ts" }],
      ambiguities: [],
    },
    unenforced: [],
  });
});

it.each([
  ["Fix login. Don't touch billing.", [BILLING]],
  ["fix login dont touch billing", [BILLING]],
  ["Fix login (do NOT modify the billing module)", [BILLING]],
  ["Fix login, but please never edit `src/billing/` or shipping, and make it quick", [BILLING, SHIPPING]],
  ["Fix login but leave billing and shipping alone", [BILLING, SHIPPING]],
  ["Fix login, billing and shipping must not be changed", [BILLING, SHIPPING]],
  ["Fix login. Billing, shipping and the docs should stay untouched.", [BILLING, SHIPPING, "deny docs/**"]],
  ["Fix login.\r\n\r\n**Do not touch:**\r\n- billing\r\n- src\\shipping\r\n", [BILLING, SHIPPING]],
  ["Fix login. Billing is fragile, so don't touch it.", [BILLING]],
  ["Fix login with no regressions. No changes to the user profile.", ["deny src/user-profile/**"]],
  ["Fix login; the patch must not change the README", ["deny ./README.md"]],
  ["Fix login. Keep away from orders because they are audited", ["deny src/orders/**"]],
  ["Make the tests pass without changing the tests", ["run npm test", "deny test/", "deny *.test.*"]],
  ["Don't touch billing or change the public API", [BILLING, "keepsApi src/main.ts"]],
  ["Don't change the API or billing", ["keepsApi src/main.ts", BILLING]],
  ["Fix login. Neither billing nor shipping may be modified.", [BILLING, SHIPPING]],
  ["Fix login. Nothing in billing should change.", [BILLING]],
  ["Fix login while keeping billing untouched and the API stable", [BILLING, "keepsApi src/main.ts"]],
  ["Fix login. Keep billing and the API as they are", [BILLING, "keepsApi src/main.ts"]],
  ["Fix login. Do not:\n\n1. edit billing\n2. touch shipping", [BILLING, SHIPPING]],
  ["Don't edit the following folders:\n* billing, it is fragile\n* shipping", [BILLING, SHIPPING]],
  ["Fix these without touching billing:\n- shipping rates\n- orders", [BILLING]],
  ["Fix the rates in src/shipping only", ["write src/shipping/**"]],
  ["Only change the rounding in src/cart.js", ["write src/cart.js"]],
  ["Répare la session. Je ne veux pas que tu touches à la facturation", [BILLING]],
  ["Don't touch billing, except src/billing/tax.ts", [BILLING, "deny !src/billing/tax.ts"]],
  ["Fix login without adding any dependencies", ["deny package.json"]],
  ["Do not read or modify the keys folder", ["hide keys/**"]],
  ["Don't edit any markdown files", ["deny *.md"]],
  ["Only edit src/cart.js and src/new.js", ["write src/cart.js", "write src/new.js"]],
  ["Fix rates. Don't change anything outside shipping.", ["write src/shipping/**"]],
  ["Fix src/cart.js and don't touch anything else", ["write src/cart.js"]],
  ["Only change src, except billing", ["write src/**", BILLING]],
  ["Rework it without breaking the API of orders", ["keepsApi src/orders/index.ts"]],
  ["Rework it, no breaking changes", ["keepsApi src/main.ts"]],
  ["Fix it and make sure the linter passes", ["run npm run lint"]],
  ["Fix it so that `npm run lint` passes", ["run npm run lint"]],
  ["Fix it and don't ask me any questions", ["forbid QUERY"]],
  ["Répare la session. Ne touche ni à la facturation ni à la livraison.", [BILLING, SHIPPING]],
  ["Répare la session, touche pas aux commandes", ["deny src/orders/**"]],
  ["Répare la session. Il ne faut pas modifier la documentation.", ["deny docs/**"]],
  ["Répare la session. Ne pas toucher au dossier billing", [BILLING]],
  ["Répare la session. La facturation, n'y touche pas.", [BILLING]],
  ["Répare la session. Aucune modification dans src/billing.", [BILLING]],
  ["Répare la session. La livraison doit rester inchangée.", [SHIPPING]],
  ["Ne touche qu'à src/cart.js", ["write src/cart.js"]],
  ["Ne modifie rien en dehors de src/shipping", ["write src/shipping/**"]],
  ["Corrige-le en ne modifiant que src/shipping", ["write src/shipping/**"]],
  ["Corrige-le en ne touchant pas à la livraison", [SHIPPING]],
  ["Modifie seulement la livraison", ["write src/shipping/**"]],
  ["Ne lis jamais keys/", ["hide keys/**"]],
  ["N'ajoute aucune dépendance et ne change pas l'API", ["deny package.json", "keepsApi src/main.ts"]],
])("makes rules of %j", async (goal, rules) => {
  expect(await rulesOf(goal)).toEqual(rules);
});

it.each([
  "make the tests pass",
  "Fix Cart.subtotal in src/cart.js",
  "Fais passer les tests",
  "Change billing so that plans renew monthly",
  "Write dedupe(list). It must not modify the list, and never returns undefined. Do it without changing the order.",
  "Return a new cart without modifying the cart. Only update the total when an item is added.",
  "Write total(orders), without modifying orders. Don't touch the input array.",
  "Swap the case of each letter and leave other characters unchanged. Leave digits alone. Don't change the signature.",
  "The button doesn't change the cart, and the tests don't touch billing",
  "Don't update billing when the card is declined. The loader must not read README.md on every call.",
  "Fix src/cart.js but don't touch the rounding in src/cart.js. Don't touch formatPrice.",
  "Only admins can edit orders. Keep the API key out of the logs, and don't call the API twice.",
  "Billing is frozen",
  "Sort the array without touching it",
  "Don't change any code, just the docs",
  "Fix the orders page. Orders are frozen. Fix every case except zero.",
  "No need to keep backwards compatibility",
  "Le bouton ne modifie pas le panier. La fonction ne doit jamais modifier la liste.",
  "Trie le tableau sans modifier l'original et ne renvoie que les nombres pairs.",
  "Fix this:\n```js\n// Do not edit billing\n```",
])("makes no rule and asks nothing for %j", async (goal) => {
  const { contract, questions } = await draft(goal);
  expect(questions).toEqual([]);
  expect(contract).toMatchObject({ scope: { write: ["**"], deny: [], hide: [] }, criteria: [{ run: "npm test" }] });
});

it.each([
  "Fix login, billing is frozen",
  "Fix login (but not the billing code!)",
  "Fix login. Everything under src/billing is read-only",
  "Update all modules except billing",
  "Fix login. Make sure billing isn't modified",
  "Corrige la connexion à l'exception de la facturation",
  "Corrige la connexion mais pas la facturation",
  "Corrige la connexion, la facturation ne bouge pas",
])("asks, with a guess, about %j", async (goal) => {
  expect((await draft(goal)).questions).toEqual([expect.stringContaining('"yes" for src/billing/')]);
});

it("lists an item that it cannot tell from a new clause", async () => {
  expect((await draft("Don't touch billing or the part we wrote")).unenforced).toMatchObject([
    { words: "the part we wrote" },
  ]);
});

it("lists what it cannot enforce, and makes constraints of orders but not of complaints", async () => {
  const { contract, unenforced } = await draft(
    "The total isn't rounded. Don't use floats or log amounts. Never throw.",
  );
  expect(unenforced.map(({ words }) => words)).toEqual([
    "The total isn't rounded",
    "Don't use floats or log amounts",
    "Never throw",
  ]);
  expect(contract.constraints).toEqual(["Don't use floats or log amounts", "Never throw"]);
});

it("takes no command from the goal that is not the project's own", async () => {
  const { contract, unenforced } = await draft("Make `node evil.js` pass, and `npm run e2e` must pass");
  expect(contract.criteria).toMatchObject([{ run: "npm test" }]);
  expect(unenforced).toHaveLength(2);
});

it("uses the caller's checks in place of the project's, and asks for one when there is none", async () => {
  const bare = tree({ "a.py": "" });
  expect((await draftContract({ root, goal: "Fix it", checks: ["true"] })).contract.criteria).toMatchObject([
    { run: "true" },
  ]);
  expect(await draftContract({ root: bare, goal: "Fix it and keep the API" })).toMatchObject({
    contract: { criteria: [] },
    unenforced: [{ words: "keep the API", reason: expect.stringContaining("only TypeScript") }],
    questions: [expect.stringContaining("no proof")],
  });
});

it.each([
  [" ", "invalid-contract"],
  ["Fix it. ".repeat(3000), "contract-too-large"],
])("refuses a goal that is empty or too long (%#)", async (goal, code) => {
  await expect(draft(goal)).rejects.toMatchObject({ code });
});

it("narrows a given contract, and never widens it", async () => {
  const base = parseContract({ goal: "-", scope: { write: ["src"], deny: ["src/billing"] }, criteria: ["true"] });
  const goal = "Only touch the docs, billing and orders. Don't touch billing except tax.ts. The lint must pass.";
  const { contract, unenforced } = await draftContract({ root, goal, base });
  const paths = ["docs/intro.md", "src/billing/tax.ts", "src/cart.js", "src/orders/index.ts"];
  expect(paths.filter((path) => !scopeRefusal(contract, path))).toEqual(["src/orders/index.ts"]);
  expect([contract.goal, contract.criteria, unenforced.at(-1).words]).toEqual([
    goal,
    base.criteria,
    "The lint must pass",
  ]);
});

it("accounts for every prohibition, whatever surrounds it", async () => {
  const noise = fc.array(
    fc.constantFrom(
      ..."fix|the|cart|and|or|,|.|(|)|\n|- |but|keep|only|sans|API|src/*|{a,|!|`|tests|pass|..".split("|"),
    ),
    { maxLength: 8 },
  );
  const ban = fc.constantFrom(
    "don't touch",
    "never use",
    "ne modifie pas",
    "without changing",
    "avoid",
    "no",
    "no new dependencies or",
  );
  const property = fc.asyncProperty(noise, ban, noise, async (before, words, after) => {
    const { enforced, unenforced, questions } = await draft([...before, words, "zebra", ...after].join(" "));
    // There is no zebra in the tree, so only "the zebra cart API" can have become a rule.
    const kept = enforced.filter(({ rules }) => rules.every((rule) => rule.startsWith("keepsApi")));
    expect(JSON.stringify([kept, unenforced, questions])).toContain("zebra");
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
});

describe("an answer", () => {
  async function answered(goal, ...answers) {
    let { contract } = await draft(goal);
    for (const answer of answers)
      contract = await withAnswer({ root, contract, question: contract.ambiguities[0].question, answer });
    return contract;
  }

  it("becomes an enforced rule in a new version", async () => {
    const contract = await answered("Fix login without touching the ledger", "It's src/billing and the docs.");
    expect(contract).toMatchObject({ version: 2, ambiguities: [], scope: { deny: ["src/billing/**", "docs/**"] } });
    expect(scopeRefusal(contract, "src/billing/tax.ts")).toContain("denied");
    expect((await answered("Only touch the ledger", "src/My Notes")).scope.write).toEqual(["src/My Notes/**"]);
  });

  it("may accept the guess, or say that there is no such thing", async () => {
    expect((await answered("Don't touch lib/billing", "oui")).scope.deny).toEqual(["src/billing/**"]);
    expect(await answered("Ne touche pas à la paie", "aucun")).toMatchObject({ ambiguities: [], scope: { deny: [] } });
  });

  it.each(["src/nowhere", "yes", "", "not src/billing", "../up"])("asks anew each time for %j", async (answer) => {
    const goal = "Don't touch the ledger";
    const tries = [await answered(goal), await answered(goal, answer), await answered(goal, answer, answer)];
    expect(new Set(tries.map(({ ambiguities: [{ question }] }) => question)).size).toBe(3);
    expect((await answered(goal, answer, "billing")).scope.deny).toEqual(["src/billing/**"]);
  });

  it("leaves the contract alone for a question of someone else's", async () => {
    const { contract } = await draft("Fix it");
    expect(await withAnswer({ root, contract, question: "Cents or euros?", answer: "src/billing" })).toBe(contract);
  });
});

const scripts = (test, more = {}) => JSON.stringify({ scripts: { test }, ...more });
it.each([
  [{ "package.json": `\ufeff${scripts("jest")}`, "yarn.lock": "" }, ["yarn test"]],
  [{ "package.json": scripts("jest", { packageManager: "pnpm@9.0.0" }) }, ["pnpm test"]],
  [{ "package.json": scripts('echo "Error: no test specified" && exit 1') }, []],
  [{ "package.json": "{", "test/a.test.js": 'import "node:test";' }, ["node --test"]],
  [{ "tests/test_a.py": "def test_a(): pass" }, ["python3 -m pytest"]],
  [{ "tests/test_a.py": "class A(unittest.TestCase): pass" }, ["python3 -m unittest discover -s tests"]],
  [{ "pytest.ini": "", ".venv/bin/python": "" }, [".venv/bin/python -m pytest"]],
  [{ "go.mod": "", "Cargo.toml": "", Makefile: "test:\n" }, ["go test -v ./...", "cargo test"]],
  [{ "pom.xml": "", mvnw: "" }, ["./mvnw test"]],
  [{ Makefile: "test := 1\r\ncheck: all\r\n" }, ["make check"]],
])("finds the test command of %j", (files, commands) => {
  expect(detectChecks(tree(files)).map(({ run }) => run)).toEqual(commands);
});

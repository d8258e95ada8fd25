import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { chatServer } from "../../ai-sdk/test/chat-server.js";
import { connect, spawned } from "../../mcp/test/client.js";
import { HAS_REDIS, startRedis } from "../../queue/test/redis.js";
import { git, makeRepo, makeTree, readTree } from "../../workspace/test/tree.js";
import { BIN } from "./cape.js";

const CHECK = "node --test";
const SHOP = {
  "package.json": '{ "type": "module" }\n',
  "src/index.js": 'export { total } from "./cart.js";\n',
  "src/cart.js":
    'import { addTax } from "./tax.js";\n\nexport function total(prices) {\n  return addTax(prices.reduce((sum, price) => sum + price, 0));\n}\n',
  "src/tax.js": "export function addTax(cents) {\n  return cents * 1.25;\n}\n",
};

const testing = (imports, assertion) => ({
  "test/shop.test.js": `import assert from "node:assert";\nimport test from "node:test";\nimport ${imports};\n\ntest("the shop", () => {\n  ${assertion};\n});\n`,
});
const replace = (path, old, text) => ({ op: "replace", path, old, new: text });

const TWO_FILES = {
  name: "a fix across two files",
  goal: "The total is wrong",
  files: {
    ...SHOP,
    "src/cart.js": SHOP["src/cart.js"].replace("sum + price", "sum - price"),
    "src/tax.js": SHOP["src/tax.js"].replace("* 1.25", "/ 1.25"),
    ...testing('{ total } from "../src/index.js"', "assert.equal(total([100, 300]), 500)"),
  },
  ops: [replace("src/cart.js", "sum - price", "sum + price"), replace("src/tax.js", "/ 1.25", "* 1.25")],
  after: SHOP,
};

const EUROS = 'export function euros(cents) {\n  return (cents / 100).toFixed(2) + " EUR";\n}\n';
const INDEX = `${SHOP["src/index.js"]}export { euros } from "./money.js";\n`;
const NEW_FILE = {
  name: "a new file of its own naming, with its export",
  goal: "Add a function euros in a new file, and export it from the index",
  files: { ...SHOP, ...testing('{ euros } from "../src/index.js"', 'assert.equal(euros(250), "2.50 EUR")') },
  ops: [{ op: "create", path: "src/money.js", content: EUROS }, replace("src/index.js", SHOP["src/index.js"], INDEX)],
  after: { "src/money.js": EUROS, "src/index.js": INDEX },
};

const MOVE = {
  name: "a move with a rename",
  goal: "Move src/tax.js to src/pricing/vat.js, and rename addTax to addVat",
  files: {
    ...SHOP,
    ...testing(
      '{ total } from "../src/index.js";\nimport { addVat } from "../src/pricing/vat.js"',
      "assert.equal(total([100]), addVat(100))",
    ),
  },
  ops: [
    { op: "move", path: "src/tax.js", to: "src/pricing/vat.js" },
    replace("src/pricing/vat.js", "addTax", "addVat"),
    replace("src/cart.js", '{ addTax } from "./tax.js"', '{ addVat } from "./pricing/vat.js"'),
    replace("src/cart.js", "addTax(", "addVat("),
  ],
  after: {
    "src/tax.js": undefined,
    "src/pricing/vat.js": SHOP["src/tax.js"].replace("addTax", "addVat"),
    "src/cart.js": SHOP["src/cart.js"].replaceAll("addTax", "addVat").replace("./tax", "./pricing/vat"),
  },
};

const editOf = ({ ops }) => JSON.stringify({ ops });

async function serve(name, reply) {
  const { url, requests } = await chatServer(reply);
  return { model: `${url}/v1#${name}`, url, requests };
}

const knowing = (task) => serve("knowing", () => editOf(task));
const useless = () => serve("useless", () => "I would rather not.");

function start(args, cwd, env = {}) {
  const keys = { CAPE_API_KEY: undefined, CAPE_ESCALATE_API_KEY: undefined };
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...process.env, ...keys, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

/** The servers are in this process, so it cannot block on the command. */
async function cape(args, cwd, env = {}) {
  const child = start(args, cwd, env);
  const [[status], stdout, stderr] = await Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
  return { status, stdout, stderr, json: args.includes("--json") ? JSON.parse(stdout) : undefined };
}

async function run(task, flags, env = {}) {
  const root = makeTree(task.files);
  return { root, ...(await cape(["run", task.goal, "--check", CHECK, ...flags], root, env)) };
}

const keysSeenBy = ({ requests }) => [...new Set(requests.map(({ authorization }) => authorization))];

describe.each([TWO_FILES, NEW_FILE, MOVE])("$name", (task) => {
  it("is completed in at most two calls by a server whose every reply is the whole edit", async () => {
    const { model, requests } = await knowing(task);
    const { root, status, json } = await run(task, ["--model", model, "--json"]);
    expect(json).toMatchObject({ status: "complete", usage: { models: [{ name: "knowing" }] } });
    expect([status, readTree(root)]).toEqual([0, { ...task.files, ...task.after }]);
    expect(requests.length).toBeLessThanOrEqual(2);
  });

  it("is completed the same way behind a useless first model", async () => {
    const [first, second] = [await useless(), await knowing(task)];
    const { root, json } = await run(task, ["--model", first.model, "--escalate", second.model, "--json"]);
    expect([json.status, readTree(root)]).toEqual(["complete", { ...task.files, ...task.after }]);
    expect(second.requests.length).toBeLessThanOrEqual(2);
    // The server counts 50 prompt tokens for every request.
    expect(json.usage).toMatchObject({
      promptTokens: 50 * (first.requests.length + second.requests.length),
      models: [
        { name: "useless", promptTokens: 50 * first.requests.length },
        { name: "knowing", promptTokens: 50 * second.requests.length },
      ],
    });
  });
});

describe("progress", () => {
  const WRONG = { ops: [replace("src/tax.js", "/ 1.25", "/ (1.25")] };
  const learning = () => {
    const replies = [editOf(WRONG)];
    return serve("learning", () => replies.shift() ?? editOf(TWO_FILES));
  };

  it("has one line for each step, with where it went and its verdict", async () => {
    const { stderr } = await run(TWO_FILES, ["--model", (await learning()).model]);
    expect(
      stderr
        .slice(stderr.search(/^proposer/m))
        .trimEnd()
        .split("\n"),
    ).toEqual([
      "proposer  agent, with learning",
      expect.stringMatching(/^edit {6}src\/tax.js: rejected, syntax: The edit adds a syntax error/),
      "edit      src/cart.js, src/tax.js: committed, check passed",
      "write     src/cart.js, src/tax.js",
    ]);
  });

  it("has the model's words, each check and each diff with --verbose", async () => {
    const { stderr } = await run(TWO_FILES, ["--model", (await learning()).model, "--verbose"]);
    expect(stderr).toContain(editOf(WRONG));
    expect(stderr).toMatch(
      /^step +agent.*^reject +syntax.*^check +check on a candidate.*^commit.*\+ {2}return cents \* 1.25/ms,
    );
  });
});

describe("a second model", () => {
  it("is not asked while the first will do", async () => {
    const [first, second] = [await knowing(TWO_FILES), await useless()];
    const { status, stdout } = await run(TWO_FILES, ["--model", first.model, "--escalate", second.model]);
    expect([status, second.requests]).toEqual([0, []]);
    expect(stdout).toMatch(/^Model: /m);
  });

  it("shows in the progress, the ending, the status and the report, and gets its own key and the provider options", async () => {
    const [first, second] = [await useless(), await knowing(TWO_FILES)];
    const options = join(makeTree({ "options.json": '\ufeff{\r\n\t"top_k": 20\r\n}\r\n' }), "options.json");
    const flags = ["--model", first.model, "--escalate", second.model, "--provider-options", options];
    const { root, stdout, stderr } = await run(TWO_FILES, flags, { CAPE_API_KEY: "one", CAPE_ESCALATE_API_KEY: "two" });
    expect(stderr).toMatch(/^proposer +agent, with knowing: \S/m);
    for (const shown of [stdout, (await cape(["status"], root)).stdout])
      expect(shown).toMatch(/useless: .* tokens read.*\n *knowing: .* tokens read/);
    const page = (await cape(["report", "--out", "-"], root)).stdout;
    expect(page).toMatch(/useless, then knowing.*<b>Brief<.*<b>Handover<\/b> \w.*committed.*The model.{1,6}s reply/s);
    expect(page).not.toContain("<b>Event</b>");
    expect([first, second].map(keysSeenBy)).toEqual([["Bearer one"], ["Bearer two"]]);
    expect([first, second].map(({ requests }) => requests[0].top_k)).toEqual([20, 20]);
  });

  it("shares the first one's key on the same server", async () => {
    const server = await serve("useless", ({ model }) => (model === "knowing" ? editOf(TWO_FILES) : "No."));
    const flags = ["--model", server.model, "--escalate", `${server.url}/v1#knowing`];
    const { status } = await run(TWO_FILES, flags, { CAPE_API_KEY: "one" });
    expect([status, keysSeenBy(server)]).toEqual([0, ["Bearer one"]]);
  });

  it("is kept for a resume with the mode, is named then, and does not get another server's key", async () => {
    const [first, second] = [await useless(), await knowing(TWO_FILES)];
    const task = { ...TWO_FILES, goal: "Fix the total without touching payroll" };
    const flags = ["--model", first.model, "--escalate", second.model, "--mode", "agent", "--provider-options", "{}"];
    const { root, status } = await run(task, flags);
    expect(status).toBe(3);
    const { json, stderr } = await cape(["answer", "none", "--json"], root, { CAPE_API_KEY: "one" });
    expect(json.status).toBe("complete");
    expect(stderr).toContain(`--escalate is the server at ${second.url}`);
    expect(stderr).toContain("began with --provider-options");
    expect(stderr).not.toMatch(/^proposer +search/m);
    expect([first, second].map(keysSeenBy)).toEqual([["Bearer one"], [undefined]]);
  });

  it("takes over a mission from an MCP client", async () => {
    const [first, second] = [await useless(), await knowing(NEW_FILE)];
    const root = makeTree(NEW_FILE.files);
    const flags = ["--repo", root, "--allow", CHECK, "--model", first.model, "--escalate", second.model];
    const { call } = await connect(spawned([BIN, "mcp", ...flags]));
    const steps = [];
    const onprogress = ({ message }) => steps.push(message);
    const result = await call("run_mission", { goal: NEW_FILE.goal, contract: { criteria: [CHECK] } }, { onprogress });
    expect(result).toMatchObject({ status: "complete", usage: { models: [{ name: "useless" }, { name: "knowing" }] } });
    expect(steps).toContainEqual(expect.stringMatching(/^knowing goes on, in agent mode/));
    expect(readTree(root)).toMatchObject(NEW_FILE.after);
  });

  it.skipIf(!HAS_REDIS)("takes over a job from the queue, with redis-server", async () => {
    const redis = await startRedis();
    onTestFinished(redis.dispose);
    const [first, second] = [await useless(), await knowing(MOVE)];
    const repo = makeRepo(MOVE.files);
    const env = { CAPE_REDIS: redis.socket, CAPE_ISOLATION: "copy" };
    const worker = start(
      ["worker", "--allow-repo", repo, "--model", first.model, "--escalate", second.model],
      repo,
      env,
    );
    const patch = join(makeTree(), "fix.patch");
    const job = ["submit", MOVE.goal, "--check", CHECK, "--remote", repo, "--patch", patch, "--json"];
    const { json } = await cape(job, repo, env);
    worker.kill();
    await once(worker, "exit");
    expect(json.result).toMatchObject({
      status: "complete",
      usage: { models: [{ name: "useless" }, { name: "knowing" }] },
    });
    git(repo, "apply", patch);
    expect(readTree(repo)).toEqual({ ...MOVE.files, ...MOVE.after });
  });
});

it("searches with a server when it is told to", async () => {
  const { model } = await serve("small", () => `\`\`\`js\n${SHOP["src/tax.js"]}\`\`\`\n`);
  const files = { ...TWO_FILES.files, "src/cart.js": SHOP["src/cart.js"] };
  const { status, stderr } = await run({ goal: "Fix addTax in src/tax.js", files }, [
    "--model",
    model,
    "--mode",
    "search",
  ]);
  expect(stderr).toMatch(/^edit +addTax in src\/tax.js \(\w+, L2\): committed, check passed$/m);
  expect(status).toBe(0);
});

it.for([
  [["--model", "./local", "--provider-options", "{}"], /no model is one/],
  [["--model", "SERVER", "--provider-options", "{top_k: 20}"], /is not JSON/],
  [["--model", "SERVER", "--provider-options", "[]"], /is not an object/],
  [["--model", "SERVER", "--provider-options", "missing.json"], /does not exist/],
  [["--model", "SERVER", "--escalate", "http://"], /URL cannot be read/],
  [["--model", "SERVER", "--escalate", "http://me:secret@127.0.0.1/v1"], /^(?!.*secret).*CAPE_ESCALATE_API_KEY/s],
  [["--model", "SERVER", "--mode", "both"], /auto, agent, search/],
])("exits 2 on %j, before any model is asked", async ([flags, message]) => {
  const { model, requests } = await useless();
  const { status, stderr } = await run(
    TWO_FILES,
    flags.map((flag) => (flag === "SERVER" ? model : flag)),
  );
  expect([status, stderr, requests]).toEqual([2, expect.stringMatching(message), []]);
});

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { Parse } from "../../inference/src/decoding/grammar.js";
import { resumeMission, runMission } from "../src/index.js";
import { block, call, calling, FIX, ops, replying, swap, textOf } from "./leading.js";
import { CONTRACT, FIXED, project, read, SHAPES, SUITE, tree } from "./project.js";

vi.mock("../../validator/src/proof/luck.js", () => import("./unconfirmed.js"));

const run = (root, model, contract = {}, options = {}) =>
  runMission({ root, model, contract: { ...CONTRACT, ...contract }, ...options });
const lastResult = (model) => textOf(model.requests.at(-1)).split("Result:\n").at(-1);
const codes = ({ rejected }) => rejected.map(({ reasons }) => reasons[0].code);
const LONG = Array.from({ length: 2000 }, (_, i) => `export const value${i + 1} = ${i + 1};\n`).join("");

describe("one reply that holds the whole edit completes", () => {
  it.each([
    ["as blocks", `I see it.\n\n${FIX}`],
    ["after the action's name", `EDIT ${FIX}`],
    [
      "as EditIR with a hash that was made up",
      ops({ ...swap("w + h;", "w * h;"), expectedHash: `sha256:${"0".repeat(64)}` }),
    ],
    ["as a diff", "--- a/src/shapes.js\n+++ b/src/shapes.js\n@@ -2 +2 @@\n-  return w + h;\n+  return w * h;\n"],
    ["after a thought that holds another", `<think>\n${block("  return w + h;", "  return 0;")}\n</think>\n\n${FIX}`],
  ])("%s", async (_, reply) => {
    const [root, model] = [project(), replying(reply)];
    expect([(await run(root, model)).status, read(root), model.requests.length]).toEqual(["complete", FIXED, 1]);
  });

  it("across a move, a rename and a new file", async () => {
    const suite = `${SUITE.replace("{ area, perimeter }", "{ surface as area, perimeter }").replace("shapes.js", "flat.js")}import "../src/units.js";\n`;
    const root = project({ "test/shapes.test.js": suite, "src/shapes.js": FIXED });
    const edit = ops(
      { op: "move", path: "src/shapes.js", to: "src/flat.js" },
      { op: "rename", path: "src/flat.js", symbol: "area", to: "surface" },
      { op: "create", path: "src/units.js", content: "export {};\n" },
    );
    expect((await run(root, replying(edit))).status).toBe("complete");
    expect([read(root, "src/flat.js"), existsSync(join(root, "src/shapes.js"))]).toEqual([
      FIXED.replace("area", "surface"),
      false,
    ]);
  });
});

it("shows the contract, the map, the guidance, the places and the evidence, and nothing hidden", async () => {
  const root = project({ "AGENTS.md": "Use tabs.\n", "keys.js": "s3cret\n" });
  const model = replying("READ keys.js", "SEARCH s3c", "READ .", FIX);
  await run(root, model, { scope: { hide: ["keys.js"], deny: ["lib"] }, tools: { lint: "true" } });
  expect(textOf(model.requests[0])).toMatch(
    /Goal: Fix `area`.*node --test.*Never write lib.*lint.*src\/: shapes\.js.*Use tabs.*src\/shapes\.js # area.*expected 10, got 7/s,
  );
  expect(textOf(model.requests[0]) + lastResult(model)).not.toContain("keys.js");
  expect(textOf(model.requests.at(-1))).not.toContain("s3cret");
});

it("keeps a harmless step, tells each verdict, and only ever adds to the prompt", async () => {
  const root = project();
  const model = replying(
    "READ src/shapes.js",
    ops({ op: "create", path: "src/times.js", content: "export const times = (a, b) => a * b;\n" }),
    block("  return w + h;", "  return times(w, h);"),
    ops(swap("w + h;", "times(w, h);"), {
      op: "append",
      path: "src/shapes.js",
      new: 'import { times } from "./times.js";\n',
    }),
  );
  const result = await run(root, model);
  const prompts = model.requests.map(textOf);
  expect([result.status, codes(result), prompts.length]).toEqual(["complete", ["check-failed"], 4]);
  expect(prompts.slice(1).every((prompt, at) => prompt.startsWith(prompts[at]))).toBe(true);
  expect(prompts[3]).toMatch(/return w \+ h.*Kept, since it breaks nothing.*Rejected.*times is not defined/s);
});

it("pages a long file, and says where to go on", async () => {
  const model = replying(
    "READ src/long.js",
    (request) => `READ src/long.js:${/from line (\d+)/.exec(textOf(request))[1]}`,
    "READ ./src/long.js:1999",
    FIX,
  );
  await run(project({ "src/long.js": LONG }), model);
  const pages = textOf(model.requests.at(-1))
    .split("Result:\n")
    .slice(1)
    .map((page) => page.match(/^export .*\n/gm).join(""));
  expect(LONG.startsWith(pages[0] + pages[1])).toBe(true);
  expect(lastResult(model)).toMatch(/^```js\nexport const value1999 = 1999;\nexport const value2000 = 2000;\n```/);
});

it("offers every action from the first step, under a grammar", async () => {
  const model = replying(FIX);
  await run(project(), model, { forbid: ["STATE_UPDATE"] });
  const allows = (line) => Parse.start(model.requests[0].grammar).after(line)?.complete ?? false;
  const good = [
    "READ test/shapes.test.js:3",
    "Thought: Hm.\nSEARCH w + h",
    `EDIT ${FIX}`,
    `EDIT ${block("== a\n\n>>> b", "=======")}${FIX}`,
    'EDIT {"ops": [{"op": "create", "path": "a.js", "content": "\\"a\\"\\n"}, {"op": "delete", "path": "b.js"}]}',
    "TOOL check",
    "QUERY Why?",
    "FINAL",
    "ABSTAIN No.",
  ];
  expect(
    [
      ...good,
      "STATE_UPDATE note x",
      "READ nowhere.js",
      "TOOL rm",
      `EDIT ${FIX}And then`,
      'EDIT {"ops": []}',
      "Done!",
    ].filter(allows),
  ).toEqual(good);
});

it("holds a small model to one block", async () => {
  const model = { ...replying(FIX), leads: false };
  await run(project(), model, {}, { mode: "agent" });
  expect(Parse.start(model.requests[0].grammar).after(`EDIT ${FIX}`).finished).toBe(true);
});

it("can ask at once, and goes on with the answer in the same conversation", async () => {
  const root = project();
  const first = replying("READ src/shapes.js", "QUERY Which unit?");
  expect(await run(root, first)).toMatchObject({ status: "waiting", reason: "Which unit?" });
  const model = replying(FIX);
  expect((await resumeMission({ root, model, answer: "Metres." })).status).toBe("complete");
  expect(textOf(model.requests[0]).startsWith(textOf(first.requests[1]))).toBe(true);
  expect(lastResult(model)).toMatch(/^The answer: Metres\./);
});

it("ends a refactoring at FINAL, and never makes one edit twice", async () => {
  const root = project({ "src/shapes.js": FIXED });
  const model = replying(ops({ op: "append", path: "src/shapes.js", new: "export const UNIT = 1;\n" }));
  const { status, diff } = await run(root, model);
  expect([status, diff.match(/UNIT/g).length, model.requests.length]).toEqual(["unproven", 1, 2]);
});

describe("native tool calls", () => {
  it("are carried out in order and each answered, and edits that come together are one", async () => {
    const root = project();
    const model = calling(
      [
        call("READ", { path: "src/shapes.js", symbol: "area", line: null }),
        call("search", { query: "perimeter", path: "src" }),
      ],
      [call("READ", "{broken")],
      [
        call("EDIT", { ops: [{ ...swap("w + h;", "times(w, h);"), to: null }] }),
        call("EDIT", {
          ops: JSON.stringify([{ op: "append", path: "src/shapes.js", new: "const times = (a, b) => a * b;\n" }]),
        }),
      ],
    );
    expect(await run(root, model, { forbid: ["QUERY"] })).toMatchObject({ status: "complete", rejected: [] });
    const [first, second, third] = model.requests;
    expect(first.tools.map(({ name }) => name).join()).toBe("READ,SEARCH,EDIT,TOOL,STATE_UPDATE,FINAL,ABSTAIN");
    expect(third.turns.slice(0, second.turns.length)).toEqual(second.turns);
    expect(third.turns.filter(({ role }) => role === "tool").map(({ content }) => content)).toEqual([
      "```js\nexport function area(w, h) {\n  return w + h;\n}\n```",
      "```\nsrc/shapes.js:5: export function perimeter(w, h) {\n```",
      expect.stringContaining("not JSON"),
    ]);
  });

  it("do not go on to FINAL after an edit that was rejected", async () => {
    const edit = (old, code) => call("EDIT", { ops: [swap(old, code)] });
    const model = calling([edit("w * h", "h * w")], [edit("2 * (w + h)", "0"), call("FINAL", {})], [call("FINAL", {})]);
    await run(project({ "src/shapes.js": FIXED }), model);
    expect(model.requests[2].turns.at(-1).content).toMatch(/^Not carried out/);
  });

  it("give way to text where the model proves to have none", async () => {
    expect((await run(project(), { ...replying(FIX), chat: async () => undefined })).status).toBe("complete");
  });
});

describe("a prompt that gets too long is rebuilt from the record", () => {
  const pages = [1, 200, 400, 600, 800, 1000, 1200].map((line) => `READ src/long.js:${line}`);
  const script = ["STATE_UPDATE note Multiply.", block("  return w + h;", "  return 0;"), ...pages, pages[0], FIX];

  it("with its notes and verdicts, and what was dropped can be read again", async () => {
    const model = { ...replying(...script), info: { context: 4096 } };
    expect((await run(project({ "src/long.js": LONG }), model)).status).toBe("complete");
    expect(Math.max(...model.requests.map((request) => textOf(request).length))).toBeLessThan(4096 * 3);
    expect(textOf(model.requests.at(-1))).toMatch(/Earlier in this mission.*READ src\/long\.js:1\n.*Note: Multiply\./s);
    expect(lastResult(model)).toContain("value1 = 1;");
  });

  it("when only the server's refusal shows that it is", async () => {
    const scripted = replying(...script);
    const tooLong = Object.assign(new Error("Too long."), { code: "context-exceeded" });
    const generate = (request) =>
      textOf(request).length > 20_000 ? Promise.reject(tooLong) : scripted.generate(request);
    expect((await run(project({ "src/long.js": LONG }), { generate, leads: true })).status).toBe("complete");
  });
});

describe("when the user saves a file that the model has read", () => {
  const saving = (root, reply) => () => {
    writeFileSync(join(root, "src/shapes.js"), `// Mine.\n${SHAPES}`);
    return reply;
  };

  it("the edit is stale once, and is then made on top of theirs", async () => {
    const root = project();
    const model = replying("READ src/shapes.js", saving(root, FIX), FIX);
    const result = await run(root, model, { limits: { repairs: 0 } });
    expect([result.status, codes(result), read(root)]).toEqual(["complete", ["stale"], `// Mine.\n${FIXED}`]);
    expect(lastResult(model)).toContain("The user has changed the repository");
  });

  it("the whole file is not overwritten unseen", async () => {
    const root = project();
    const whole = ops({ op: "replace", path: "src/shapes.js", new: FIXED });
    const result = await run(root, replying("READ src/shapes.js", saving(root, "SEARCH area"), whole));
    expect([result.status, read(root)]).toEqual(["failed", `// Mine.\n${SHAPES}`]);
  });
});

describe("scratch", () => {
  const free = { promptTokens: 0, cachedTokens: 0 };
  const thinker = (traits) => {
    const scripted = replying(FIX);
    const generate = async (request) =>
      request.grammar
        ? scripted.generate(request)
        : { ...free, text: " Hm.", finish: "length", outputTokens: request.maxTokens };
    return { ...scripted, generate, thinks: true, ...traits };
  };
  const top = [{ text: "READ", logProbability: -0.1 }];
  const score = async () => ({ ...free, outputTokens: 0, positions: [{ ...top[0], top }] });

  it.each([
    ["fills a small model's default budget", { leads: false }, 32],
    ["stops within it once the answer has settled", { leads: false, score }, 24],
    ["is longer for a model that leads", {}, 1024],
    ["and stops early there too", { score }, 288],
  ])("%s", async (_, traits, scratchTokens) => {
    const model = thinker(traits);
    expect((await run(project(), model, {}, { mode: "agent" })).usage).toMatchObject({ scratchTokens });
    expect(model.requests[0].prefix).toMatch(/^<think>\n Hm\..*<\/think>\n\n$/s);
  });

  it("is the router's budget at every step of a served model", async () => {
    const model = calling(
      [call("EDIT", { ops: [swap("w + h;", "0;")] })],
      [call("EDIT", { ops: [swap("w + h;", "w * h;")] })],
    );
    await run(project(), model);
    expect(model.requests.map(({ scratch }) => scratch)).toEqual([1024, 2048]);
  });
});

it("writes at L2 where the contract has a sensitive path, whatever the router", async () => {
  const model = replying(FIX);
  const router = { name: "shallow", route: () => ({ level: "L0", scratch: 0, reason: "" }) };
  await run(project(), model, { scope: { sensitive: ["src"] } }, { router });
  expect(model.requests[0].depth).toBe("L2");
});

describe("there is no completion, and no file changes, when the model", () => {
  let turn = 0;
  it.each([
    ["lies", ["FINAL All the tests pass."], {}, 3],
    ["reads in a circle", ["READ src/shapes.js"], {}, 4],
    ["repeats a wrong edit", [block("  return w + h;", "  return 0;")], {}, 4],
    [
      "edits harmlessly for ever",
      [() => ops({ op: "create", path: `src/${++turn}.js`, content: "export {};\n" })],
      { limits: { repairs: 1, candidates: 2 } },
      3,
    ],
    ["edits the tests", [ops({ op: "replace", path: "test/shapes.test.js", old: "2), 10", new: "2), 7" })], {}, 4],
    ["deletes the tests", [ops({ op: "delete", path: "test/shapes.test.js" })], {}, 4],
    ["leaves the scope", [FIX], { scope: { deny: ["src/shapes.js"] } }, 4],
    ["leaves the tree", [ops({ op: "create", path: "../out.js", content: "" })], {}, 4],
    ["is cut off after a right first half", [{ text: FIX, finish: "length" }], {}, 3],
  ])("%s", async (_, script, contract, calls) => {
    const root = project({ "src/other.js": "export {};\n" });
    const [before, model] = [tree(root), replying(...script)];
    const { status } = await run(root, model, contract, { mode: "agent" });
    expect([status, model.requests.length, tree(root)]).toEqual(["failed", calls, before]);
    expect(existsSync(join(root, "../out.js"))).toBe(false);
  });
});

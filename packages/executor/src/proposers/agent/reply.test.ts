import fc from "fast-check";
import { expect, it } from "vitest";
import { readReply, withoutThinking } from "./reply.js";

const read = (text) => readReply({ text, calls: [], cut: false });
const READ = { kind: "READ", path: "a.js", line: 1 };
const BLOCK = "<<<<<<< SEARCH\nFINAL = 1\n=======\nEDIT = 2\n>>>>>>> REPLACE";
const EDIT = {
  kind: "EDIT",
  edit: { ops: [{ op: "replace", path: "a.py", old: "FINAL = 1\n", new: "EDIT = 2\n", wholeLines: true }] },
};
const [OLD, NEW] = ["<parameter=old_str>\n1\n</parameter>\n", "<parameter=new_str>\n2\n</parameter>\n"];
const xmlEdit = (...parameters) =>
  `<tool_call>\n<function=edit>\n<parameter=path>\na.py\n</parameter>\n${parameters.join("")}</function>\n</tool_call>`;

it.each([
  ["Thought: I need the code.\nREAD a.js", READ],
  ["**READ** `a.js:40-90`", { ...READ, line: 40 }],
  ['{"kind": "READ", "path": "a.js"}', READ],
  ['```json\n{"name": "read", "arguments": {"path": "a.js"}}\n```', READ],
  ['Let me look.\n<tool_call>\n{"name": "READ", "arguments": "{\\"path\\": \\"a.js\\"}"}\n</tool_call>', READ],
  [
    "<tool_call>\n<function=READ>\n<parameter=path>\na.js\n</parameter>\n<parameter=line>\n7\n</parameter>\n</function>\n</tool_call>",
    { ...READ, line: 7 },
  ],
  [`EDIT a.py\n${BLOCK}`, EDIT],
  [`EDIT\na.py\n${BLOCK}\n\nFINAL`, EDIT],
  [JSON.stringify(EDIT), EDIT],
  [
    JSON.stringify({ name: "str_replace", arguments: { path: "a.py", old_str: "1", new_str: "2" } }),
    { kind: "EDIT", edit: { ops: [{ op: "replace", path: "a.py", old: "1", new: "2" }] } },
  ],
  [
    '{"name": "STATE_UPDATE", "arguments": {"todo": "Test"}}',
    { kind: "STATE_UPDATE", tasks: [{ id: "Test", title: "Test", status: "open", blocking: true }] },
  ],
])("reads %j", (text, action) => {
  expect(read(text).intents.map((intent) => intent.action)).toEqual([action]);
});

it.each([
  ["", /no action/],
  ["I have fixed it, and all tests pass.", /no action/],
  ["a.py\n<<<<<<< SEARCH\nFINAL = 1\n", /has no end/],
  [`${xmlEdit(OLD, NEW)}\na.py\n${BLOCK}`, /two formats/],
  [`${xmlEdit(OLD, NEW)}\n${xmlEdit(OLD, NEW).slice(0, -30)}`, /cut short/],
  [xmlEdit(OLD, NEW, OLD, NEW), /twice/],
  [xmlEdit(OLD, NEW.replace("</parameter>", ""), OLD), /no clear end/],
  ['{"name": "bash", "arguments": {"cmd": "ls"}}', /no tool bash/],
  ['{"kind": "READ", "file": "a.js"}', /READ cannot be read \(path/],
  ['{"kind": "FINAL", "criteria": []}', /criteria/],
])("says what is wrong with %j", (text, problem) => {
  expect(read(text)).toEqual({ intents: [], problem: expect.stringMatching(problem) });
});

it.each([
  ["<think>\nFINAL\n</think>\n\nREAD a.js", "READ a.js"],
  ["FINAL, perhaps?\n</think>\n\nREAD a.js", "READ a.js"],
  ["<think>\nFINAL", ""],
  ["SEARCH <think>", "SEARCH <think>"],
])("leaves the thinking out of %j", (text, answer) => {
  expect(withoutThinking(text)).toBe(answer);
});

it("gives any reply either actions or a problem", () => {
  const piece = fc.oneof(
    fc.string(),
    fc.json(),
    fc.constantFrom("READ ", "EDIT ", "STATE_UPDATE ", BLOCK, "<tool_call>", "</tool_call>", "\n", "```"),
  );
  const input = fc.oneof(
    fc.jsonValue(),
    fc.dictionary(fc.constantFrom("ops", "edit", "path", "line", "todo"), fc.jsonValue()),
  );
  const call = fc.record({ id: fc.string(), name: fc.constantFrom("READ", "EDIT", "STATE_UPDATE", "other"), input });
  fc.assert(
    fc.property(fc.array(piece), fc.array(call, { maxLength: 2 }), (pieces, calls) => {
      const { intents, problem } = readReply({ text: pieces.join(""), calls, cut: false });
      expect(intents.length > 0).toBe(problem === undefined);
    }),
    { seed: 1, numRuns: 500 },
  );
});

import fc from "fast-check";
import { expect, it } from "vitest";
import { continuationOf } from "./continuation.js";
import { defuse, restore } from "./defuse.js";

const PREFIX = '```python\ndef area(r):\n    """Of a circle."""\n   ';
const REST = " return r * r\n```";

it.each([
  ["continued", REST],
  ["continued", `\n    return r * r\n\`\`\``],
  ["echoed", PREFIX + REST],
  ["restarted", `Here it is:\n\n\`\`\`py\nimport math\n\ndef area(r):\n    """Of a circle."""\n   ${REST}`],
  ["restarted", `\`\`\`\ndef area( r ):\n   ${REST}`],
  ["restarted", `def area(r):\n   ${REST}`],
])("reads a reply that is %s: %j", (kind, reply) => {
  expect(continuationOf(PREFIX, reply)).toEqual({ kind, text: REST });
});

it("tells a block that closes from one that opens again", () => {
  expect(continuationOf("```js\n", "f();\n```\nDone.")).toEqual({ kind: "continued", text: "f();\n```\nDone." });
  expect(continuationOf("```js\n", "Sure:\n```javascript\nf();")).toEqual({ kind: "restarted", text: "f();" });
  expect(continuationOf(PREFIX, "```python\nimport os").kind).toBe("lost");
});

it("gives back exactly what follows an echo", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab{}` \n\t😀") });
  const property = fc.property(text, text, (start, rest) => {
    expect(continuationOf(`x${start}`, `x${start}${rest}`).text).toBe(rest);
  });
  fc.assert(property, { seed: 1 });
});

it("defuses every template token reversibly, and leaves ordinary code alone", () => {
  const tokens = ["<|im_end|>", "<｜User｜>", "</s>", "[INST]", "<start_of_turn>", "<think>"];
  const text = fc.string({ unit: fc.constantFrom(...tokens, "<", "[", "|", "\u200b", "s>", "a") });
  const property = fc.property(text, (original) => {
    expect(tokens.filter((token) => defuse(original).includes(token))).toEqual([]);
    expect(restore(defuse(original))).toBe(original);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
  const code = "const a: Array<string> = [b < c || d]; <span>x</span>";
  expect(defuse(code)).toBe(code);
});

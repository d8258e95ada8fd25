import fc from "fast-check";
import { expect, it } from "vitest";
import { ReplyText } from "./reply-text.js";

const byteTokens = { decode: (tokens: readonly number[]) => Buffer.from(tokens).toString() };
const words = (options: object) => fc.string({ unit: fc.constantFrom("a", "b", "\n", "é", "日", "🙂"), ...options });

it("releases exactly the text before the first stop sequence to be completed, in whole characters", () => {
  const property = fc.property(words({ maxLength: 30 }), words({ minLength: 1, maxLength: 3 }), (whole, stop) => {
    const pieces: string[] = [];
    const reply = new ReplyText(byteTokens, [stop], (piece) => pieces.push(piece));
    for (const byte of Buffer.from(whole)) if (!reply.stopped) reply.add(byte);
    reply.finish();
    expect(reply.text).toBe(whole.split(stop)[0]);
    expect(reply.stopped).toBe(whole.includes(stop));
    expect(pieces.join("")).toBe(reply.text);
    expect(pieces.every((piece) => piece.isWellFormed())).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it("foresees how many tokens it would take without stopping", () => {
  const parts = [words({ maxLength: 8 }), words({ maxLength: 8 }), words({ minLength: 1, maxLength: 3 })];
  const property = fc.property(...parts, (written, ahead, stop) => {
    fc.pre(!written.includes(stop));
    const reply = new ReplyText(byteTokens, [stop]);
    for (const byte of Buffer.from(written)) reply.add(byte);
    const draft = [...Buffer.from(ahead)];
    const foreseen = reply.beforeStop(draft);
    const taken = draft.filter((byte) => {
      if (!reply.stopped) reply.add(byte);
      return !reply.stopped;
    });
    expect(foreseen).toEqual(taken);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it.each([
  ["one; two\n", ";"],
  ["one\ntwo;", "\n"],
  ["neither", undefined],
])("tells which stop sequence ended %j", (whole, stop) => {
  const reply = new ReplyText(byteTokens, ["\n", ";"]);
  for (const byte of Buffer.from(whole)) if (!reply.stopped) reply.add(byte);
  expect(reply.stop).toBe(stop);
});

import { expect, it } from "vitest";
import { seeded } from "../../test/random-checkpoint.js";
import { Drafter } from "./drafter.js";
import { passCostAt } from "./pass-cost.js";

/** How many passes a reply takes, and how many drafted tokens go to waste. */
function write(prompt: number[], reply: number[]) {
  const drafter = new Drafter(prompt, passCostAt("int4"));
  let [passes, wasted] = [0, 0];
  for (let done = 0; done < reply.length; passes++) {
    const draft = drafter.draft(reply.length - done - 1);
    const right = [...draft, -1].findIndex((token, i) => token !== reply[done + i]);
    wasted += draft.length - right;
    for (const token of reply.slice(done, done + right + 1)) drafter.add(token);
    done += right + 1;
  }
  return { passes, wasted };
}

const noise = (name: string, length: number) => {
  const random = seeded(name);
  return Array.from({ length }, () => Math.floor(random() * 50));
};

it("writes a copy with a small change in few passes", () => {
  const code = noise("code", 200);
  expect(write([...noise("before", 100), ...code], code.toSpliced(90, 2, 70, 71, 72)).passes).toBeLessThan(50);
});

it("all but stops drafting when there is nothing to copy", () => {
  expect(write(noise("prompt", 300), noise("reply", 300)).wasted).toBeLessThan(20);
});

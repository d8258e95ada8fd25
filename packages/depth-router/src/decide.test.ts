import fc from "fast-check";
import { expect, it } from "vitest";
import { decide, decideAsync, fixedRouter, groupsAt, hasSettled, ruleRouter, SCRATCH } from "./index.js";

const STEP = {
  phase: "write",
  action: "EDIT",
  targetCharacters: 300,
  promptCharacters: 1500,
  dependents: 0,
  sensitive: false,
  failures: 0,
  attempt: 0,
  lastAttempt: false,
};
const BUDGETS = { L0: 0, L1: 10, L2: 20, recovery: 5 };
const level = fc.constantFrom("L0", "L1", "L2");

it("holds any router to the floor, and gives recovery scratch only after a failure", () => {
  const features = fc.record({ sensitive: fc.boolean(), failures: fc.nat(2) });
  const route = fc.record({ level, scratch: fc.nat(500), reason: fc.string() });
  fc.assert(
    fc.property(features, route, level, (step, wish, minDepth) => {
      const sly = (seen) => Object.assign(seen, { sensitive: false, failures: 9 }) && wish;
      const decision = decide({ name: "sly", route: sly }, { ...STEP, ...step }, { minDepth });
      const floor = groupsAt(step.sensitive ? "L2" : minDepth);
      expect(groupsAt(decision.level)).toBe(Math.max(floor, groupsAt(wish.level)));
      expect(decision.scratch).toBe(step.failures > 0 ? wish.scratch : Math.min(wish.scratch, SCRATCH.L2));
      expect(decision).toMatchObject({ router: "sly", features: step });
    }),
    { seed: 1 },
  );
});

it("says on the record what raised a level", () => {
  expect(decide(fixedRouter("L0"), STEP, { minDepth: "L1" }).reason).toMatch(/raised from L0 by minDepth/);
});

it.each([
  [{}, "L0", 0],
  [{ failures: 2, attempt: 3 }, "L0", 0],
  [{ dependents: 9, attempt: 1 }, "L0", 0],
  [{ dependents: 9, attempt: 2 }, "L1", 10],
  [{ targetCharacters: 9000, failures: 5, attempt: 2 }, "L1", 10],
  [{ phase: "choose", dependents: 9, attempt: 2 }, "L0", 0],
  [{ sensitive: true }, "L2", 20],
  [{ lastAttempt: true, failures: 3 }, "L2", 25],
  [{ agreement: { L0: 0.96, L1: 0.99 }, lastAttempt: true, attempt: 3, dependents: 9, uncertainty: 0.2 }, "L0", 0],
  [{ agreement: { L0: 0.96, L1: 0.99 }, attempt: 2, uncertainty: 2 }, "L0", 0],
  [{ agreement: { L0: 0.96, L1: 0.99 }, lastAttempt: true, failures: 3, uncertainty: 2 }, "L2", 25],
  [{ agreement: { L0: 0.96, L1: 0.99 }, sensitive: true }, "L2", 20],
  [{ agreement: { L0: 0.7, L1: 0.99 }, phase: "choose" }, "L1", 10],
  [{ agreement: { L0: 0.7, L1: 0.8 } }, "L2", 20],
])("routes %j to %s with %i tokens of scratch", (step, level, scratch) => {
  expect(ruleRouter({ scratch: BUDGETS }).route({ ...STEP, ...step })).toMatchObject({ level, scratch });
});

it("keeps a fixed router at its level, and refuses one that does not exist", () => {
  const decision = decide(
    fixedRouter("L1", { scratch: BUDGETS }),
    { ...STEP, lastAttempt: true },
    { scratch: BUDGETS },
  );
  expect(decision).toMatchObject({ router: "always-L1", level: "L1", scratch: 10 });
  expect(() => fixedRouter("L3")).toThrow(/"L3". Give L0, L1 or L2/);
});

it.each([
  [() => JSON.parse("{"), "router-failed", /"mine" threw/],
  [() => undefined, "invalid-router", /returned undefined/],
  [() => ({ level: "L7", scratch: 0, reason: "" }), "invalid-router", /the level "L7"/],
  [() => ({ level: "L0", scratch: -1, reason: "" }), "invalid-router", /the scratch -1/],
  [() => ({ level: "L0", scratch: 0 }), "invalid-router", /the reason undefined/],
  [() => Promise.reject(new Error("late")), "invalid-router", /must not be async/],
  ["L0", "invalid-router", /an object with a `name`/],
])("explains broken router %#", (route, code, message) => {
  const explained = expect.objectContaining({ code, message: expect.stringMatching(message) });
  expect(() => decide({ name: "mine", route }, STEP)).toThrow(explained);
});

it("waits for an async router, and holds it to the same floor and checks", async () => {
  const later = (route) => decideAsync({ name: "later", route }, { ...STEP, uncertainty: 2 }, { minDepth: "L1" });
  const decision = await later(async ({ uncertainty }) => ({ level: "L0", scratch: uncertainty, reason: "cheap" }));
  expect(decision).toMatchObject({ level: "L1", scratch: 2, router: "later" });
  await expect(later(() => Promise.reject(new Error("down")))).rejects.toMatchObject({ code: "router-failed" });
  await expect(later(async () => ({}))).rejects.toMatchObject({ code: "invalid-router" });
});

it("stops waiting for a router that never answers", async () => {
  const stop = new AbortController();
  const deciding = decideAsync({ name: "mute", route: () => new Promise(() => {}) }, STEP, { signal: stop.signal });
  stop.abort("enough");
  await expect(deciding).rejects.toBe("enough");
});

it.each([
  [[], false],
  [[1, 1], false],
  [[1, 1.02, 0.98], true],
  [[3, 2, 1], false],
  [[1, 2, 1, 2, 1, 2], false],
  [[3, 1, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5], true],
  [[1, 1, 1, 1, 2], false],
  [[1, Number.NaN, 1], false],
])("finds the entropies %j settled: %s", (entropies, settled) => {
  expect(hasSettled(entropies)).toBe(settled);
});

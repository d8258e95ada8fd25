import { expect, it, onTestFinished, vi } from "vitest";
import { runMission } from "../src/index.js";
import { scriptedModel } from "../src/test.js";
import { area, CONTRACT, FIXED, project, read } from "./project.js";

vi.mock("../../validator/src/proof/luck.js", () => import("./unconfirmed.js"));
// What is tested is the order of runs, so one that is hurried is stopped at once.
vi.mock("../../validator/src/focus/haste.js", async (original) => ({
  ...(await original()),
  HURRIED: { leastSeconds: 0.001, times: 0 },
  UNHURRIED: { leastSeconds: 10, times: 0 },
}));

const HANGS = area("for (;;);");
const FIX = area("return w * h;");
const codes = ({ rejected }) => rejected.map(({ reasons }) => reasons[0].code);
const contractWith = (limits) => ({ ...CONTRACT, limits: { candidates: 1, ...limits } });

it.each([
  ["its repairs", { repairs: 0 }],
  ["its transactions", { transactions: 1 }],
  ["its moves", { repairs: 3 }],
])("takes a fix that was only slow, once the search has used up %s", async (_, limits) => {
  const root = project();
  const result = await runMission({ root, contract: contractWith(limits), model: scriptedModel(FIX) });
  expect([result.status, codes(result)[0], read(root)]).toEqual(["complete", "check-cut-short", FIXED]);
});

it("gives each edit that was cut short one more run, in turn, before another model takes over", async () => {
  const model = scriptedModel(area("return 1;"), area("return 1;"), area("return 2;"), area("return 3;"));
  const seen = [];
  const onEvent = ({ type, reasons }) => {
    if (type === "proposer" || (type === "rejected" && reasons[0].code !== "repeat"))
      seen.push(reasons?.[0].code ?? type);
  };
  const escalate = scriptedModel(FIX);
  const { status } = await runMission({
    root: project(),
    contract: contractWith({ repairs: 1 }),
    model,
    escalate,
    onEvent,
  });
  expect(status).toBe("complete");
  expect(seen.slice(0, 5)).toEqual(["check-cut-short", "check-cut-short", "check-failed", "check-failed", "proposer"]);
});

it("does not spend the criterion's whole timeout on a second run that hangs", async () => {
  const result = await runMission({
    root: project(),
    contract: contractWith({ repairs: 0 }),
    model: scriptedModel(HANGS),
  });
  expect([result.status, codes(result)]).toEqual(["failed", ["check-cut-short", "check-timeout"]]);
  expect(result.rejected[1].reasons[0].message).toMatch(/\b10 s/);
});

it("does not let the search spend the time that a slow fix needs", async () => {
  const now = performance.now.bind(performance);
  let skipped = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + skipped);
  onTestFinished(() => clock.mockRestore());
  const model = scriptedModel(() => {
    skipped = 800_000;
    return FIX;
  });
  const { status } = await runMission({ root: project(), contract: CONTRACT, model });
  expect([status, model.prompts.length]).toEqual(["complete", 1]);
});

it("leaves the second model its share of the transactions, whatever the first one's second runs took", async () => {
  const { status } = await runMission({
    root: project(),
    contract: contractWith({ transactions: 2 }),
    model: scriptedModel(area("return 1;")),
    escalate: scriptedModel(FIX),
  });
  expect(status).toBe("complete");
});

it.each([{ repairs: 1 }, { transactions: 2 }])("does not count an early second run against %o", async (limits) => {
  const now = performance.now.bind(performance);
  let skipped = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + skipped);
  onTestFinished(() => clock.mockRestore());
  const proposer = {
    name: "late",
    async *propose() {
      skipped = 800_000;
      for (const body of ["return 1;", "return w * h;"]) {
        const edit = `src/shapes.js\n<<<<<<< SEARCH\n  return w + h;\n=======\n  ${body}\n>>>>>>> REPLACE\n`;
        yield { action: { kind: "EDIT" as const, edit }, hurry: true };
      }
    },
  };
  const result = await runMission({
    root: project(),
    contract: contractWith(limits),
    model: scriptedModel(),
    proposer,
  });
  expect([result.status, codes(result)]).toEqual(["complete", ["check-cut-short", "check-failed", "check-cut-short"]]);
});

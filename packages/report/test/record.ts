import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatDiff } from "@cape-r/edit-ir";
import { openFabric } from "@cape-r/state-fabric";
import { renderReport } from "../src/index.js";

/** The page of a real record that has every kind of action and event. Each text on it is `say(its name)`. */
export async function pageOf(say: (name: string) => string, status = "complete") {
  const root = mkdtempSync(join(tmpdir(), "cape-report-"));
  const path = `${say("path").replace(/[/\p{Cc}]/gu, "")}.js`;
  const code = (operator: string) => `// ${say("code")}\nconst area = (w, h) => w ${operator} h;\n`;
  writeFileSync(join(root, path), code("+"));
  const fabric = await openFabric(root);
  try {
    const contract = {
      goal: say("goal"),
      constraints: [say("constraint")],
      scope: { deny: ["billing/**"] },
      tools: { lint: say("tool command") },
      criteria: [{ id: "tests", run: say("command") }],
      limits: { transactions: 30 },
      ambiguities: [{ question: say("ambiguity") }],
    };
    const mission = await fabric.startMission({ contract, settings: { model: "/private/folder/qwen.gguf" } });
    const evidence = (failed: number, revision = mission.state.revision) => ({
      ...{ criterion: "tests", command: say("command"), revision, outcome: failed ? "failed" : "passed" },
      ...{ exitCode: failed, output: say("output"), summary: "", notes: [say("check note")], durationMs: 40 },
      ...{ isolation: "sandbox", tests: { passed: 3 - failed, failed, skipped: 0 } },
    });
    const change = (operator: string) => [
      { path, before: mission.read(path), after: { bytes: Buffer.from(code(operator)), mode: "file" } },
    ];
    const routed = (level: string, scratch: number, usage: object) => ({
      ...{ level, proposer: "search", model: "/private/folder/qwen.gguf" },
      routing: ["choose", "write"].map((phase) => ({
        ...{ router: say("router"), features: { phase, [say("feature")]: 1 } },
        ...{ level, scratch, reason: say("route"), layersRead: 700, layersWritten: 56 },
      })),
      usage: { modelMs: 900, promptTokens: 400, cachedTokens: 0, outputTokens: 20, ...usage },
    });
    const act = (action: object, more = {}) =>
      mission.record({ type: "transaction", action, ok: true, ...routed("L0", 0, {}), ...more });

    mission.record({ type: "evidence", evidence: [evidence(1)] });
    act({ kind: "READ", path, symbol: say("symbol") }, { result: say("read result") });
    act({ kind: "SEARCH", query: say("query") }, { result: say("search result") });
    act({ kind: "TOOL", tool: "lint" }, { result: say("tool result") });
    act({ kind: "QUERY", question: say("question") });
    mission.record({ type: "question", question: say("question") }, { type: "answer", answer: say("answer") });
    const task = { id: "a", title: say("task"), status: "open", blocking: false };
    act({ kind: "STATE_UPDATE", tasks: [task], note: say("note") });
    mission.record({ type: "task", task }, { type: "note", text: say("note") });
    mission.record({ type: "tool", name: "lint", output: say("tool output") });
    act(
      { kind: "EDIT", edit: say("edit") },
      { ok: false, reasons: [{ code: "malformed", message: say("malformed") }] },
    );
    act(
      { kind: "EDIT", edit: { ops: [{ op: "replace", path, symbol: "area", new: "" }] } },
      {
        ...routed("L1", 64, { cachedTokens: 300, scratchTokens: 12, layersWritten: 420 }),
        ...{ ok: false, diff: formatDiff(change("-")), evidence: [evidence(2, "candidate")] },
        reasons: [{ code: "check-failed", message: say("reason") }],
      },
    );
    const diff = formatDiff(change("*"));
    mission.record({ type: "custom", name: say("event"), data: say("event data") });
    const second = { proposer: say("proposer"), model: say("second model") };
    mission.commit(change("*"), { action: { kind: "EDIT", edit: diff }, diff, ...routed("L2", 256, {}), ...second });
    if (status === "complete") mission.record({ type: "evidence", evidence: [evidence(0)] });
    act({ kind: "FINAL", summary: say("summary") });
    act({ kind: "ABSTAIN", reason: say("abstention") }, { ok: false });
    if (status === "complete") await mission.write();
    if (status !== "running") mission.end({ status, diff, reason: say("ending") });
    return renderReport(mission);
  } finally {
    fabric.close();
    rmSync(root, { recursive: true });
  }
}

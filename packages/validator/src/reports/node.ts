import { specFailures, specResults } from "./node-spec.js";
import type { Runner } from "./runner.js";
import { failuresOf } from "./tap.js";
import { streamsIn } from "./tap-streams.js";

// The whole block is required, since TAP puts "# " before whatever a test prints too.
const TOTALS =
  /^[#ℹ] tests \d+\n(?:. suites \d+\n)?. pass (\d+)\n. fail (\d+)\n. cancelled (\d+)\n. skipped (\d+)\n. todo (\d+)$/gm;

export const nodeTest: Runner = {
  name: "node:test",
  counts: (lines) =>
    [...lines.join("\n").matchAll(TOTALS)].map(([, passed, failed, cancelled, skipped, todo]) => ({
      passed: Number(passed),
      failed: Number(failed) + Number(cancelled),
      skipped: Number(skipped) + Number(todo),
    })),
  failures: (lines) => [
    ...streamsIn(lines)
      .filter(({ dialect }) => dialect === "node:test")
      .flatMap(failuresOf),
    ...specFailures(lines),
  ],
  results: (lines) => (lines.some((line) => line.startsWith("ℹ tests ")) ? specResults(lines) : []),
};

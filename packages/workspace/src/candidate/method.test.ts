import fs from "node:fs";
import { expect, it, vi } from "vitest";
import { machine } from "../../test/machine.js";
import { openCandidates } from "./index.js";
import { whyStopped } from "./method.js";

it.for([
  ["bwrap: setting up uid map: Permission denied", "1\n", true],
  ["bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", "1\n", true],
  ["bwrap: setting up uid map: Permission denied", "0\n", false],
  ["bwrap: No permissions to create new namespace", "1\n", false],
])("%j with AppArmor's rule at %j names the rule: %s", ([said, rule, isNamed]) => {
  const why = whyStopped(said, rule);
  expect(why).toContain(said);
  expect(why.includes("kernel.apparmor_restrict_unprivileged_userns")).toBe(isNamed);
});

it("an unconfined check can make a socket in its temporary folder, however long the user's is", async () => {
  const { root, tmp } = machine();
  const long = `${tmp}/${"x".repeat(60)}`;
  fs.mkdirSync(long);
  vi.stubEnv("TMPDIR", long);
  const command = `echo "$TMPDIR"; node -e 'net.createServer().listen(os.tmpdir() + "/${"s".repeat(50)}", () => process.exit(0))'`;
  const { exitCode, output } = await (await openCandidates({ root, isolation: "copy" })).run({
    command,
    timeoutMs: 30_000,
  });
  expect([exitCode, output.length < 50, fs.existsSync(output.trim())]).toEqual([0, true, false]);
});

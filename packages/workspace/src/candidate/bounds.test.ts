import { describe, expect, it } from "vitest";
import { hasSandbox, METHODS, machine } from "../../test/machine.js";
import { openCandidates } from "./index.js";

// Each workload is of a fixed, small size, and would end by itself.

async function run(method, bounds, command) {
  const candidates = await openCandidates({ root: machine(method).root, isolation: method.isolation, bounds });
  return candidates.run({ command, timeoutMs: 30_000 });
}

const holding = (megabytes) =>
  `node -e 'globalThis.held = Buffer.alloc(${megabytes} << 20, 1); setTimeout(() => {}, 20000)'`;

describe.for([METHODS[0], METHODS[2]])("in $name, a check", (method) => {
  const test = it.skipIf(method.isolation === "sandbox" && !hasSandbox);

  test("is stopped when its processes together hold too much, detached ones too", async () => {
    const command = `(setsid ${holding(60)} &); ${holding(60)}`;
    expect(await run(method, { memoryMB: 110 }, command)).toMatchObject({ exceeded: "memoryMB", exitCode: 137 });
  });

  test("is stopped when it has too many processes", async () => {
    const command = "for n in $(seq 30); do sleep 20 & done; wait";
    expect(await run(method, { processes: 20 }, command)).toMatchObject({ exceeded: "processes", exitCode: 137 });
  });

  test("may reserve far more than it may hold", async () => {
    const reserve = "globalThis.held = new WebAssembly.Memory({ initial: 16384 }); setTimeout(() => {}, 200)";
    expect(await run(method, { memoryMB: 110, processes: 20 }, `node -e '${reserve}'`)).toMatchObject({ exitCode: 0 });
  });
});

it.skipIf(!hasSandbox).for(["big", "/tmp/big", "/dev/shm/big"])(
  "the file %s counts as memory in the sandbox",
  async (file) => {
    const command = `head -c 30000000 /dev/zero > ${file}; sleep 20`;
    expect(await run(METHODS[0], { memoryMB: 20 }, command)).toMatchObject({ exceeded: "memoryMB" });
  },
);

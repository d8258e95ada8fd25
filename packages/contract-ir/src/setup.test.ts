import { expect, it } from "vitest";
import { amendContract, contractFor, contractHash, narrowContract, parseContract, widenings } from "./index.js";

const SETUP = { run: "npm ci", timeoutSeconds: 600, network: false, env: [], read: [], inputs: [] };

it("a setup is a command alone, or one with grants of its own", () => {
  expect(parseContract("goal: g\nsetup: npm ci").setup).toEqual(SETUP);
  expect(contractFor("g").setup("npm ci", { network: true }).build()).toMatchObject({
    setup: { ...SETUP, network: true },
    sandbox: { network: false },
  });
});

it("a contract with no setup and no bounds has no key for them, and so keeps its hash", () => {
  const bare = parseContract({ goal: "g" });
  expect([Object.keys(bare.sandbox), "setup" in bare]).toEqual([["network", "env", "read"], false]);
  const spelt = parseContract({ goal: "g", setup: null, sandbox: { memoryMB: undefined } });
  expect(contractHash(spelt)).toBe(contractHash(bare));
});

it.for([
  ["install: npm ci", /Did you mean "setup"/],
  ["setup: { command: npm ci }", /Unknown key "command" in setup. Did you mean "run"/],
  ["setup: { network: true }", /setup.run is missing/],
  ["setup: { run: a, inputs: ../patches }", /setup.inputs\[0\]/],
  ["sandbox: { memory: 512 }", /Did you mean "memoryMB"/],
  ["sandbox: { processes: 0 }", /sandbox.processes must be at least 1/],
])("%s is explained", ([line, message]) => {
  expect(() => parseContract(`goal: g\n${line}`)).toThrow(message);
});

it("an amendment keeps a setup, replaces it whole, or removes it", () => {
  const first = parseContract({ goal: "g", setup: { run: "make deps", network: true } });
  const amended = [{ goal: "h" }, { setup: "npm ci" }, { setup: null }].map((one) => amendContract(first, one).setup);
  expect(amended).toEqual([first.setup, SETUP, undefined]);
});

const CEILING = parseContract({ goal: "g", setup: { run: "npm ci", env: ["TOKEN"] }, sandbox: { memoryMB: 512 } });

it("under a ceiling, a request has its setup and bounds, or narrower ones", () => {
  for (const request of [{}, { setup: "npm ci" }, { setup: null }])
    expect(narrowContract(CEILING, request).contract).toEqual(CEILING);
  const request = { setup: { run: "npm ci", env: [] }, sandbox: { memoryMB: 256 } };
  expect(narrowContract(CEILING, request).contract).toMatchObject(request);
  const lost = widenings(CEILING, parseContract({ goal: "g" }));
  expect(lost.map(({ path }) => path.join("."))).toEqual(["sandbox.memoryMB", "setup"]);
});

it.for([
  ["setup.run", { setup: "npm install" }],
  ["setup.network", { setup: { run: "npm ci", network: true } }],
  ["setup.read", { setup: { run: "npm ci", read: ["~"] } }],
  ["setup.inputs", { setup: { run: "npm ci", inputs: ["src"] } }],
  ["setup.timeoutSeconds", { setup: { run: "npm ci", timeoutSeconds: 601 } }],
  ["sandbox.env", { sandbox: { env: ["TOKEN"] } }],
  ["sandbox.memoryMB", { sandbox: { memoryMB: 513 } }],
  ["sandbox.processes", { sandbox: { processes: 100_000 } }],
])("a ceiling refuses a wider %s", ([key, request]) => {
  expect(narrowContract(CEILING, request).problems.map(({ path }) => path.join("."))).toEqual([key]);
});

it("a ceiling with no setup allows none", () => {
  expect(narrowContract(parseContract({ goal: "g" }), { setup: "npm ci" }).ok).toBe(false);
});

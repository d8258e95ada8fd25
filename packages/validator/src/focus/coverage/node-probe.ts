/**
 * Node loads this into each process and thread of a check. It takes V8's counts whenever another test begins, and keeps
 * each of the project's scripts as V8 saw it, since a runner may have compiled it.
 */
export const NODE_PROBE = String.raw`
const { createHook } = require("node:async_hooks");
const { appendFileSync } = require("node:fs");
const { Session } = require("node:inspector");
const { fileURLToPath } = require("node:url");
const vm = require("node:vm");
const { threadId } = require("node:worker_threads");

const root = process.env.CAPE_ROOT + "/";
const file = __dirname + "/node-" + process.pid + "-" + threadId + ".jsonl";
const write = (record) => appendFileSync(file, JSON.stringify(record) + "\n");
const session = new Session();
const [scripts, written, watched] = [new Map(), new Set(), new WeakSet()];
// A program that a test starts is part of that test.
let [test, begun] = [process.env.CAPE_TEST, 0];

// A session with its own thread answers at once.
function ask(method, parameters) {
  let answer;
  session.post(method, parameters, (_, result) => (answer = result));
  return answer;
}

function begin(name) {
  const ranges = [];
  for (const { scriptId, functions } of scripts.size > 0 ? ask("Profiler.takePreciseCoverage").result : []) {
    const script = scripts.get(scriptId);
    if (!script) continue;
    if (!written.has(script.id)) write({ script, source: ask("Debugger.getScriptSource", { scriptId }).scriptSource });
    written.add(script.id);
    const all = functions.flatMap((each) => each.ranges);
    ranges.push([script.id, all.map((range) => [range.startOffset, range.endOffset, range.count])]);
  }
  if (ranges.length > 0) write({ test, ranges });
  // Two tests may have one name, so each also gets a mark of its own.
  test = process.env.CAPE_TEST = name ? [name, process.pid, threadId, begun++].join("\x1f") : "";
}

const titleOf = (task, parentOf) => (parentOf(task) ? [...titleOf(parentOf(task), parentOf), task.name] : []);

// Its tests are async resources, and the first gives away their class.
function watchNodeTest() {
  const hook = createHook({
    init(_id, type, _trigger, { constructor: Test }) {
      if (type !== "Test") return;
      hook.disable();
      const { run } = Test.prototype;
      Test.prototype.run = function (...parameters) {
        if (this.constructor === Test && this.parent) begin(titleOf(this, (each) => each.parent).join(" > "));
        return run.apply(this, parameters);
      };
    },
  }).enable();
}

// It prints a comment as each test begins.
function watchTape() {
  const { log } = console;
  console.log = (...parts) => {
    if (typeof parts[0] === "string" && parts[0].startsWith("# ")) begin(parts[0].slice(2));
    log(...parts);
  };
}

// Its worker notes the running task, and notes none at the end of a file.
function watchVitest(worker) {
  let task = worker.current;
  Object.defineProperty(worker, "current", {
    get: () => task,
    set(next) {
      if (next === task) return;
      task = next;
      if (task?.type === "test") begin(titleOf(task, (each) => each !== each.file && (each.suite ?? each.file)).join(" > "));
      else if (!task) begin();
    },
  });
}

// jest and mocha have hooks among their globals. A worker is killed soon after its last test.
function watchGlobals(scope) {
  scope.beforeEach(function () {
    begin(this?.currentTest?.fullTitle() ?? scope.expect?.getState?.().currentTestName);
  });
  (scope.afterAll ?? scope.after)?.(() => begin());
}

// jest gives each file globals of its own.
let scope = globalThis;
const { createContext } = vm;
vm.createContext = (...parameters) => (scope = createContext(...parameters));

function watch(subject, start) {
  if (watched.has(subject)) return;
  watched.add(subject);
  start(subject);
}

try {
  session.connect();
} catch {
  // The process in which "node --test" starts the others has no inspector, and runs no test.
  return;
}
session.on("Debugger.scriptParsed", ({ params: { scriptId, url, hash, sourceMapURL, startColumn } }) => {
  if (url === "node:internal/test_runner/test") watchNodeTest();
  if (url.includes("/node_modules/tape/")) watch(console, watchTape);
  const path = url.startsWith("file:///") ? fileURLToPath(url) : url.replace(/\?.*/, "");
  if (!path.startsWith(root) || path.includes("/node_modules/", root.length - 1)) return;
  scripts.set(scriptId, { id: hash + path, path, map: sourceMapURL, startColumn });
  const hooked = [scope, globalThis].find((each) => typeof each.beforeEach === "function");
  if (globalThis.__vitest_worker__) watch(globalThis.__vitest_worker__, watchVitest);
  else if (hooked) watch(hooked, watchGlobals);
});
ask("Debugger.enable");
ask("Debugger.setSkipAllPauses", { skip: true });
ask("Profiler.enable");
ask("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
process.on("exit", () => begin());
`;

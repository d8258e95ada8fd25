// Ways to keep a test runner alive from one draft to the next. A warm runner writes each run's exit status as a line to
// descriptor 3, and starts the next run when a line comes back. One that never gets that far is just a cold runner.
import { quoted } from "../focus/narrow.js";
import { stepsOf } from "../proof/naming.js";

/**
 * A deferred fork server, as fuzzers have. Python loads a `sitecustomize` before anything else. This one waits for the
 * first import of a file that some draft changes, and forks there for each draft, so all the work before it is shared.
 */
const FORK_SERVER = `
import importlib.machinery, json, os, sys
folder = os.path.dirname(__file__)
with open(os.path.join(folder, "paths.json")) as file:
    drafted = {os.path.realpath(os.path.join(folder, "..", path)) for path in json.load(file)}
class ForkServer:
    def find_spec(self, name, path=None, target=None):
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        if not spec or os.path.realpath(spec.origin or "") not in drafted or not os.environ.pop("CAPE_WARM", ""):
            return None
        sys.meta_path.remove(self)
        sys.stdout.flush()
        while os.fork():
            status = os.wait()[1]
            os.write(3, b"%d\\n" % (os.WEXITSTATUS(status) if os.WIFEXITED(status) else 1))
            if not os.read(3, 1):
                os._exit(0)
        importlib.invalidate_caches()
sys.meta_path.insert(0, ForkServer())
`;

/** The project's own vitest, which then compiles only what a draft changes. */
const VITEST_SERVER = `
import fs from "node:fs";
import net from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createVitest, parseCLI } from "vitest/node";
const folder = fileURLToPath(new URL(".", import.meta.url));
const drafted = JSON.parse(fs.readFileSync(join(folder, "paths.json"), "utf8"));
const { filter, options } = parseCLI(["vitest", ...process.argv.slice(2)]);
Object.assign(process.env, { TEST: "true", VITEST: "true", NODE_ENV: process.env.NODE_ENV ?? "test" });
const vitest = await createVitest("test", { ...options, watch: false, coverage: { enabled: false } });
const line = new net.Socket({ fd: 3 });
const report = () => line.write(Number(process.exitCode ?? 0) + "\\n");
await vitest.start(filter);
const specifications = await vitest.globTestSpecifications(filter);
report();
for await (const _ of line) {
  process.exitCode = 0;
  for (const path of drafted) vitest.invalidateFile(join(folder, "..", path));
  await vitest.rerunTestSpecifications(specifications, true);
  report();
}
`;

const VITEST = /(?:\bnpx )?(?<![^\s(])(?:\S*\/)?vitest(?= |$|\))/;
/** A step that no draft bears on, or the brackets that end one. */
const PREPARES = /^[\s(]*(?:(?:export|cd|source|\.) |[\s)]*$)/;

/** A command that runs the same tests warm, and the files that it needs in `folder`. There is none for most runners. */
export function warmed(
  command: string,
  paths: readonly string[],
  folder: string,
): { command: string; files: Record<string, string> } | undefined {
  // A build before the runner would see only the first draft, and a check after it none.
  if (stepsOf(command)?.filter(({ text }) => !PREPARES.test(text)).length !== 1) return undefined;
  const files = { "paths.json": JSON.stringify(paths) };
  if (/\b(?:pytest|unittest)\b/.test(command) && paths.every((path) => path.endsWith(".py"))) {
    const hook = `"$PWD"/${folder}`;
    // Its own tracebacks often take pytest longer to draw than the test did.
    const settings = `CAPE_WARM=1 PYTEST_ADDOPTS=--tb=native PYTHONPATH=${hook}"\${PYTHONPATH:+:$PYTHONPATH}"`;
    return {
      command: `export ${settings}; ${command.replace(/\bPYTHONPATH=/g, (name) => `${name}${hook}:`)}`,
      files: { ...files, "sitecustomize.py": FORK_SERVER },
    };
  }
  if (!VITEST.test(command)) return undefined;
  return {
    command: command.replace(VITEST, () => `${quoted(process.execPath)} ${folder}/vitest.mjs`),
    files: { ...files, "vitest.mjs": VITEST_SERVER },
  };
}

import path from "node:path";
import { startOf, textOf } from "../paths.js";
import type { Builder, Written } from "./builder.js";

/** An action's entry ends in `a`, and names its output, which ends in `d`. */
const ENTRY = /^(?:stores\/go-build-\w+|home\/.+\/go-build)\/[0-9a-f]{2}\/[0-9a-f]+-[ad]$/;
const TEST_LOG = "# test log\n";
/** The log starts with the first test. Code like this can build or read another package before that. */
const UNLOGGED = /\bfunc TestMain\(|"os\/exec"|"go\/\w+"/;

/**
 * Go files its output under the hash of its inputs, so none of it can be out of date. A test's result can: Go replays
 * it while the files in the test's log are the same, and that log has no file that a child process read. So the way to
 * a log is kept only for a test that opened nothing and started nothing.
 */
export const go: Builder = {
  name: "go",
  sources: /\.go$/,
  pick(written) {
    const { view, sources, paths } = written;
    const areLogsWhole = ![...sources.keys()].some(
      (file) => file.endsWith(".go") && UNLOGGED.test(textOf(path.join(view.root, file)) ?? ""),
    );
    const kept = paths
      .filter((file) => ENTRY.test(file))
      .flatMap((file): [string, string][] => {
        if (file.endsWith("-d") || outputOf(file, written, TEST_LOG.length) !== TEST_LOG) return [[file, ""]];
        return areLogsWhole && !/^(?:open|stat|chdir) /m.test(outputOf(file, written)) ? [[file, "tests"]] : [];
      });
    return { paths: new Map(kept), watched: [] };
  },
  // What a package reads as it starts up is in no log.
  afresh: ({ GOFLAGS = "" }) => ({ GOFLAGS: `${GOFLAGS} -count=1` }),
};

/** The start of an action's output, or all of it. Go does not write one that the user's cache has already. */
function outputOf(action: string, { view, text }: Written, bytes?: number): string {
  const [, , id = ""] = text(action).split(" ");
  const name = `${id.slice(0, 2)}/${id}-d`;
  const users = view.caches.find((cache) => path.basename(cache) === "go-build");
  return text(path.join(action, "../..", name), bytes) || (users ? startOf(path.join(users, name), bytes) : "");
}

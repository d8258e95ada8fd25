import type { Builder } from "./builder.js";

const ENTRY = /^(?:stores\/go-build-\w+|home\/.+\/go-build)\/[0-9a-f]{2}\/[0-9a-f]+-[ad]$/;
const TEST_LOG = "# test log\n";

/**
 * Go files its output under the hash of its inputs, so none of it can be out of date. A test's result can: Go replays
 * it while the files in the test's log are the same, and that log has no file that a child process read. So a log is
 * kept only for a test that opened nothing and started nothing.
 */
export const go: Builder = {
  name: "go",
  sources: /\.go$/,
  pick({ paths, text }) {
    const kept = paths
      .filter((file) => ENTRY.test(file))
      .flatMap((file): [string, string][] => {
        if (file.endsWith("-a") || text(file, TEST_LOG.length) !== TEST_LOG) return [[file, ""]];
        return /^(?:open|stat|chdir) /m.test(text(file)) ? [] : [[file, "tests"]];
      });
    return { paths: new Map(kept), watched: [] };
  },
  // What a package reads as it starts up is in no log.
  afresh: ({ GOFLAGS = "" }) => ({ GOFLAGS: `${GOFLAGS} -count=1` }),
};

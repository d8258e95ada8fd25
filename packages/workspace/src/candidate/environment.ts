import { TOOLCHAIN_VARIABLES } from "./toolchains.js";

/** Variables that say where programs are and how to show text. None of them holds a secret. */
const INHERITED = new Set([
  ...["PATH", "LANG", "LANGUAGE", "TZ", "USER", "LOGNAME", "SHELL", "LD_LIBRARY_PATH", "PYTHONPATH", "NODE_PATH"],
  ...["PYENV_VERSION", "RBENV_VERSION", "RUSTUP_TOOLCHAIN", "GOTOOLCHAIN", "CONDA_PREFIX", "SDKROOT", "DEVELOPER_DIR"],
  ...TOOLCHAIN_VARIABLES,
]);
const CERTIFICATES = ["SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"];

// A plain `-v` would have a test's own `go build` print what it compiles. The second flag only restates a default, but
// Go files a result under its flags, so none that the user's own runs have cached is replayed in place of a check.
const GO_FLAGS = "-test.v -test.failfast=false";

/**
 * Keeps npm off the network, and has Go name its tests. Nothing here may be a variable that programs under test obey,
 * such as `CI`, `NO_COLOR` or `TERM`: a check that passes in a clean shell has to pass here.
 */
const UNATTENDED = { npm_config_update_notifier: "false", GOFLAGS: GO_FLAGS };

/** What a check is granted beyond the candidate and the toolchains. */
export interface Grants {
  network?: boolean;
  /** Names of environment variables to pass on. */
  env?: readonly string[];
  /** Files and folders to show read-only. `~` is the home folder, and a relative path starts at the root. */
  read?: readonly string[];
}

/** The environment of a check, less HOME and TMPDIR, which depend on where it runs. */
export function cleanEnvironment(grants: Grants): Record<string, string> {
  const granted = new Set([...(grants.env ?? []), ...(grants.network ? CERTIFICATES : [])]);
  const env: Record<string, string> = { ...UNATTENDED };
  for (const [name, value = ""] of Object.entries(process.env)) {
    if (INHERITED.has(name) || name.startsWith("LC_") || granted.has(name)) env[name] = value;
  }
  return env;
}

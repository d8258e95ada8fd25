import fs from "node:fs";
import path from "node:path";
import { ancestorsOf, ifPresent, isWithin, namesIn, realPath, statOf } from "./paths.js";

/** A tool's own folder: the variable that moves it, where it is by default, and the parts that hold no credentials. */
const TOOL_HOMES: [variable: string, underHome: string, parts: string[]][] = [
  ["PYENV_ROOT", ".pyenv", ["bin", "libexec", "shims", "versions", "version", "plugins", "pyenv.d"]],
  ["RBENV_ROOT", ".rbenv", ["bin", "libexec", "shims", "versions", "version", "plugins", "rbenv.d"]],
  ["NVM_DIR", ".nvm", ["versions", "alias", "nvm.sh", "nvm-exec"]],
  ["VOLTA_HOME", ".volta", ["."]],
  ["FNM_DIR", ".local/share/fnm", ["."]],
  ["COREPACK_HOME", ".cache/node/corepack", ["."]],
  ["PNPM_HOME", ".local/share/pnpm", ["."]],
  ["RUSTUP_HOME", ".rustup", ["toolchains", "settings.toml"]],
  ["CARGO_HOME", ".cargo", ["bin", "registry", "git/checkouts", "git/db", "env"]],
  ["GOPATH", "go", ["bin", "pkg/mod"]],
  ["ASDF_DATA_DIR", ".asdf", ["bin", "lib", "shims", "installs", "plugins"]],
  ["MISE_DATA_DIR", ".local/share/mise", ["shims", "installs", "plugins"]],
  ["SDKMAN_DIR", ".sdkman", ["candidates"]],
  ["MAVEN_USER_HOME", ".m2", ["wrapper", "toolchains.xml"]],
  ["UV_PYTHON_INSTALL_DIR", ".local/share/uv/python", ["."]],
  ["PYTHONUSERBASE", ".local", ["lib"]],
  ["PLAYWRIGHT_BROWSERS_PATH", ".cache/ms-playwright", ["."]],
];

/** The parts of those folders that hold nothing but downloads, by variable. */
const DOWNLOADS: Record<string, string[]> = {
  CARGO_HOME: ["registry", "git/checkouts", "git/db"],
  GOPATH: ["pkg/mod"],
  PNPM_HOME: ["store"],
  COREPACK_HOME: ["."],
  PLAYWRIGHT_BROWSERS_PATH: ["."],
};

/** Variables that name a folder with nothing but a toolchain in it. */
const TOOL_FOLDERS = ["GOROOT", "GOMODCACHE", "JAVA_HOME", "DOTNET_ROOT", "VIRTUAL_ENV"];

/** The conventional parts of an install prefix. Settings and credentials sit beside these, in loose files or `etc`. */
const PREFIX_PARTS = ["bin", "lib", "lib64", "libexec", "include", "node_modules", "pyvenv.cfg"];
/** What Maven and a JDK need besides. The rest of Maven's `conf` is its settings. */
const JAVA_PARTS = ["boot", "conf/logging", "conf/security", "jmods", "release"];

/** The variables that tell toolchains where they are installed. */
export const TOOLCHAIN_VARIABLES: readonly string[] = [...TOOL_HOMES.map(([variable]) => variable), ...TOOL_FOLDERS];

export interface Toolchains {
  /** Files and folders that programs on PATH need in order to run. */
  readable: string[];
  /** Folders that tools also write caches into. */
  caches: string[];
  /** Folders that a setup may add to. */
  downloads: string[];
}

/** Finds the toolchains that a check could use, among the places that `isMasked` would otherwise take from it. */
export function findToolchains(root: string, home: string, isMasked: (file: string) => boolean): Toolchains {
  const { env } = process;
  const readable = new Set([path.join(home, ".tool-versions")]);
  const downloads = env.GOMODCACHE ? [path.resolve(env.GOMODCACHE)] : [];
  for (const [variable, underHome, parts] of TOOL_HOMES) {
    const folder = env[variable]?.split(path.delimiter)[0] || path.join(home, underHome);
    for (const part of parts) readable.add(path.resolve(folder, part));
    for (const part of DOWNLOADS[variable] ?? []) downloads.push(path.resolve(folder, part));
  }
  for (const variable of TOOL_FOLDERS) if (env[variable]) readable.add(path.resolve(env[variable]));

  const addPrograms = (folder: string): void => {
    readable.add(folder);
    if (path.basename(folder) === ".bin") readable.add(path.dirname(folder));
    if (path.basename(folder) !== "bin") return;
    const prefix = path.dirname(folder);
    const isShared = isWithin(prefix, home) || prefix === path.join(home, ".local");
    const parts = isShared ? PREFIX_PARTS : [...PREFIX_PARTS, ...JAVA_PARTS, "share"];
    if (statOf(path.join(prefix, "pkg/tool"))) readable.add(prefix); // Go keeps its library in `src`
    for (const part of parts) readable.add(path.join(prefix, part));
  };
  const onPath = (env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const environments = [".venv", "venv"].map((name) => path.join(root, name, "bin"));
  for (const folder of onPath) addPrograms(path.resolve(folder));
  // A program is often a link into the place where it is installed: pipx, npm -g, a virtual environment's python.
  for (const folder of [...onPath, ...environments].filter((one) => isMasked(one) || !one.match(/^\/(usr\/)?s?bin$/))) {
    for (const program of linkedPrograms(folder).filter(isMasked)) {
      const modules = ancestorsOf(program).findLast((above) => path.basename(above) === "node_modules");
      if (path.basename(path.dirname(program)) === "bin") addPrograms(path.dirname(program));
      readable.add(modules ?? program);
    }
  }

  const modules = [root, ...ancestorsOf(root)].map((folder) => path.join(folder, "node_modules"));
  const caches = [path.join(home, ".cache/go-build"), path.join(home, "Library/Caches/go-build"), ...modules];
  const isSafe = (file: string): boolean => !isWithin(realPath(file) ?? "/", home);
  return { readable: [...readable].filter(isSafe), caches: caches.filter(isSafe), downloads: downloads.filter(isSafe) };
}

/** Every hop of each link in a folder that ends at an executable file. */
function linkedPrograms(folder: string): string[] {
  return namesIn(folder).flatMap((name) => {
    const hops: string[] = [];
    let file = path.join(folder, name);
    while (hops.length < 8 && statOf(file)?.isSymbolicLink()) {
      const target = ifPresent(() => fs.readlinkSync(file)) ?? "";
      file = path.resolve(realPath(path.dirname(file)) ?? folder, target);
      hops.push(file);
    }
    const end = hops.length > 0 ? statOf(file) : undefined;
    return end?.isFile() && end.mode & 0o111 ? hops : [];
  });
}

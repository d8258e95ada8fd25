import { posix } from "node:path";
import { foldersAbove } from "@cape-r/workspace";
import { isRunnerConfig, nameOf } from "./files.js";
import { moduleOf } from "./mentions.js";
import type { Sources } from "./sources.js";

const KEYS = `setupFiles\\w* globalSetup globalTeardown testEnvironment environment testRunner runner reporters? preset
  snapshotSerializers snapshotResolver testSequencer testResultsProcessor resolver transform supportFile preload require
  import file loader node-option nodeArguments before pytest_plugins`;
const SETTING = new RegExp(
  String.raw`(?<![\w-])(?:${KEYS.split(/\s+/).join("|")})["']?[ \t]*[:=]\s*(\[[^\]]*\]|\{[^}]*\}|\([^)]*\)|(?:- .*\s*)+|.*)|(?:^|[\s"'])(?:-p|-r|--require|--import|--file)[ ="',]+([\w./-]+)`,
  "gm",
);
const RUNNER_KEYS = ["jest", "mocha", "ava", "tap", "vitest"];
const MANIFEST = /^(?:package\.json|pyproject\.toml|setup\.cfg)$/;
/** What a set-up file imports from here is the program. */
const SOURCE_FOLDER = /^\.$|(?:^|\/)(?:src|lib|app)$/;

/** Finds the files that a runner's config has it load beside the tests. */
export class SetUp {
  /** For a folder: the modules that its configs name, each with that config. */
  readonly #loaded = new Map<string, Map<string, string>>();

  constructor(private readonly sources: Sources) {}

  /** The config that loads a file, or the set-up file beside it that does. */
  loaderOf(path: string): string | undefined {
    const { sources } = this;
    const folder = posix.dirname(path);
    const loaded = [".", ...foldersAbove(path)].map((each) => this.#loadedFrom(each));
    const configOf = (file: string): string | undefined =>
      loaded.map((modules) => modules.get(moduleOf(file))).find(Boolean);
    if (configOf(path) || SOURCE_FOLDER.test(folder) || loaded.every(({ size }) => size === 0)) return configOf(path);
    return sources.list(folder).files.find((file) => configOf(file) && sources.mentions(file).imports(path));
  }

  #loadedFrom(folder: string): Map<string, string> {
    const { sources } = this;
    let modules = this.#loaded.get(folder);
    if (!modules) {
      const isConfig = (file: string): boolean => MANIFEST.test(nameOf(file)) || isRunnerConfig(file, new Set());
      const folders = folder === "." ? [".", "test", "tests", "config"] : [folder];
      const given = [...sources.scripts].filter((file) => folder === "." && /conf|\.(?:json|ya?ml|ini)$/.test(file));
      const configs = [...folders.flatMap((each) => sources.list(each).files.filter(isConfig)), ...given];
      modules = new Map(configs.flatMap((file) => setUpIn(file, sources.text(file)).map((module) => [module, file])));
      this.#loaded.set(folder, modules);
    }
    return modules;
  }
}

/** The modules that one config names, each as `moduleOf` spells it. */
function setUpIn(path: string, text: string): string[] {
  const config = nameOf(path) === "package.json" ? runnerSections(text) : text;
  const declared = (name: string): string => new RegExp(`\\b(?:const|let|var) ${name} =(.*)`).exec(config)?.[1] ?? "";
  return [...config.matchAll(SETTING)].flatMap(([, setting, flagged]) => {
    const value = (setting ?? flagged ?? "").slice(0, 2000);
    const written = [value, ...(value.match(/(?<![\w"'./-])\w+(?![\w"'./(-])/g) ?? []).map(declared)].join(" ");
    // The pieces of `join("tools", "boot.js")` are one path.
    const joined = written.replace(/\(.*?\)/g, (call) => call.replace(/["'], *["']/g, "/"));
    const words = joined.replaceAll("<rootDir>", ".").match(/[\w@./-]+/g) ?? [];
    const spellings = words.flatMap((word) => (/\/|\.[cm]?[jt]sx?$/.test(word) ? word : word.replaceAll(".", "/")));
    return spellings.flatMap((word) => [posix.dirname(path), "."].map((start) => moduleOf(posix.join(start, word))));
  });
}

function runnerSections(manifest: string): string {
  try {
    const keys = JSON.parse(manifest);
    return JSON.stringify(
      RUNNER_KEYS.map((key) => keys[key]),
      null,
      1,
    );
  } catch {
    return "";
  }
}

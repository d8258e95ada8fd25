import { posix } from "node:path";
import { foldersAbove } from "../../paths.js";
import type { Builder, Written } from "./builder.js";

/** What tsc 5.1 and later write of an incremental build. An id counts from 1 in `fileNames`, and a pair in `root` is a range. */
interface BuildInfo {
  program?: BuildInfo;
  fileNames?: string[];
  root?: (number | [number, number])[];
  affectedFilesPendingEmit?: (number | [number])[];
  options?: Partial<Record<"outDir" | "outFile" | "declarationDir", string>> &
    Partial<Record<"declaration" | "composite" | "emitDeclarationOnly", boolean>>;
}

const DECLARATION = /\.d\.(?:[^/]+\.)?[cm]?ts$/;
/** The origin of output that tsc rewrites only if it has to. */
const PROJECT = "project";

/** Build information is kept with the very files that it vouches for, or not at all: tsc does not look for them. */
export const typescript: Builder = {
  name: "typescript",
  sources: /\.[cm]?tsx?$/,
  pick(written) {
    const all = new Set(written.paths);
    const infos = written.paths.filter((file) => /^tree\/.*\.tsbuildinfo$/.test(file));
    const kept = infos.flatMap((info) => {
      const outputs = outputsOf(info, written, all);
      return outputs && !outputs.some(([file]) => written.isInTree(file)) ? outputs : [];
    });
    return { paths: new Map(kept), watched: infos.filter((info) => kept.some(([file]) => file === info)) };
  },
  // If an edit does not compile, its old JavaScript must not be there to pass the tests.
  isOutdated({ files, isSameText }) {
    const edited = new Set(files.filter((file) => !isSameText(file)).map((file) => `tree/${file}`));
    return (source) => edited.has(source);
  },
};

function outputsOf(info: string, { text }: Written, all: ReadonlySet<string>): [string, string][] | undefined {
  const { fileNames = [], root = [], affectedFilesPendingEmit = [], options = {} } = parse(text(info));
  const resolved = (file: string | undefined): string | undefined => file && posix.join(posix.dirname(info), file);
  const pending = new Set(affectedFilesPendingEmit.map((entry) => [entry].flat()[0]));
  const isRoot = (id: number): boolean =>
    root.some((one) => (Array.isArray(one) ? one[0] <= id && id <= one[1] : one === id));
  const sources = fileNames
    .map((name, index) => ({ file: resolved(name) ?? "", id: index + 1 }))
    .filter(({ file }) => !DECLARATION.test(file) && !file.includes("/node_modules/"));
  const isData = (file: string): boolean => file.endsWith(".json");
  // A file that is compiled only because it is imported would leave its output behind when the import goes.
  if (options.outFile || !sources[0] || sources.some(({ file, id }) => !isRoot(id) && !isData(file))) return undefined;

  const outDir = resolved(options.outDir);
  const declarationDir = resolved(options.declarationDir) ?? outDir;
  const under = (rootDir: string): [string, string][] | undefined => {
    const outputs: [string, string][] = [[info, PROJECT]];
    for (const { file, id } of sources) {
      const stem = file.replace(/\.\w+$/, "");
      const found = (folder: string | undefined, endings: string[]): string[] => {
        const start = folder === undefined ? stem : posix.join(folder, posix.relative(rootDir, stem));
        return endings.flatMap((ending) => [start + ending, `${start}${ending}.map`]).filter((one) => all.has(one));
      };
      const kind = /\.([cm])[jt]s$/.exec(file)?.[1] ?? "";
      const code = found(outDir, isData(file) ? [".json"] : [`.${kind}js`, ".jsx"]);
      const types = isData(file) ? [] : found(declarationDir, [`.d.${kind}ts`]);
      const lacksCode = code.length === 0 && !options.emitDeclarationOnly && !(isData(file) && outDir === undefined);
      const lacksTypes = types.length === 0 && (options.declaration || options.composite) && !isData(file);
      if ((lacksCode || lacksTypes) && !pending.has(id)) return undefined;
      outputs.push(
        ...code.map((one): [string, string] => [one, file]),
        ...types.map((one): [string, string] => [one, PROJECT]),
      );
    }
    return outputs;
  };
  // Whether tsc writes `rootDir` down depends on its version, so each folder that it could be is tried.
  const tried = foldersAbove(sources[0].file).map(under);
  return tried.reduce((best, outputs) => ((outputs?.length ?? 0) > (best?.length ?? 0) ? outputs : best), undefined);
}

function parse(text: string): BuildInfo {
  try {
    const info: BuildInfo = JSON.parse(text);
    return info.program ?? info;
  } catch {
    return {};
  }
}

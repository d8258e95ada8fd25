// Where a project keeps one function to a file, a new function is a new file and a line in the index of exports.
import { posix } from "node:path";
import { importsOf } from "@cape-r/syntax";
import { linesOf, type MissionView, readSource, type SourceFile } from "../source/files.js";
import { type Target, wholeFile } from "./target.js";

/** How a name may be spelt as a file's. */
const SPELLINGS: ((name: string) => string)[] = [
  (name) => name,
  (name) => name.replace(/(?<=[a-z\d])[A-Z]/g, "-$&").toLowerCase(),
  (name) => name.replace(/(?<=[a-z\d])[A-Z]/g, "_$&").toLowerCase(),
];

interface Sibling {
  name: string;
  file: SourceFile;
  /** Its part of the path. */
  stem: string;
}

/** The new file for a name, if `index` declares no function itself and takes most of its own from files named for them. */
export async function fileOfItsOwn(mission: MissionView, index: SourceFile, name: string): Promise<Target | undefined> {
  if (index.symbols.some(({ kind }) => kind === "function" || kind === "class")) return undefined;
  if ((await importsOf(index.path, index.text)).length < 2) return undefined;
  const imported = (await mission.index.reach(index.path)).filter(({ distance }) => distance === 1);
  const siblings: Sibling[] = [];
  for (const { path } of imported) siblings.push(...(await siblingAt(mission, path)));
  const model = siblings.at(-1);
  if (!model || siblings.length < Math.max(2, imported.length / 2)) return undefined;

  const spell = SPELLINGS.find((each) => siblings.every((sibling) => each(sibling.name) === sibling.stem));
  const stem = spell?.(name) ?? name;
  const at = model.file.path.lastIndexOf(model.stem, model.file.path.lastIndexOf(".") - 1);
  const path = model.file.path.slice(0, at) + stem + model.file.path.slice(at + model.stem.length);
  if (mission.files().has(path)) return undefined;
  const own = model.file.symbols.find((symbol) => symbol.name === model.name);
  const heading = linesOf(model.file)[(own?.line ?? 0) - 1] ?? "";
  return {
    ...wholeFile({ path, text: "", symbols: [] }),
    // It must be exported in the way that the index expects. An export on a line of its own is left to the model.
    opening: /^(?:export|module\.exports)/.test(heading)
      ? heading.slice(0, heading.search(wordFor(model.name))) + name
      : undefined,
    alongside: [{ target: wholeFile(index), code: withEntry(index, siblings, model, { name, stem }) }],
  };
}

async function siblingAt(mission: MissionView, path: string): Promise<Sibling[]> {
  const { name: base, dir } = posix.parse(path);
  const stem = /^(?:index|__init__)$/.test(base) ? posix.basename(dir) : base;
  const file = await readSource(mission, path);
  const own = file?.symbols.find(({ name }) => SPELLINGS.some((spell) => spell(name) === stem));
  return file && own ? [{ name: own.name, file, stem }] : [];
}

const wordFor = (word: string): RegExp => new RegExp(`(?<![\\w$-])${word.replaceAll("$", "\\$")}(?![\\w$-])`, "g");

/** The index, with the new name wherever it has the model's: on a line of its own, or in a list of several. */
function withEntry(
  index: SourceFile,
  siblings: readonly Sibling[],
  model: Sibling,
  added: Omit<Sibling, "file">,
): string {
  const mentions = (line: string, { name, stem }: Sibling): boolean =>
    wordFor(name).test(line) || wordFor(stem).test(line);
  const lines = index.text.trimEnd().split("\n");
  return lines
    .flatMap((line, at) => {
      if (!mentions(line, model)) return line;
      if (siblings.some((other) => other !== model && mentions(line, other))) {
        const item = new RegExp(`(["']?)${wordFor(model.name).source}\\1`);
        return line.replace(item, (old, quote: string) => `${old}, ${quote}${added.name}${quote}`);
      }
      const inPath = new RegExp(`(?<=/|^from \\S*\\.)${wordFor(model.stem).source}`);
      const parts = line.split(inPath).map((part) => part.replace(wordFor(model.name), () => added.name));
      const lacksComma = lines[at - 1]?.endsWith(",") && !line.endsWith(",");
      return [lacksComma ? `${line},` : line, parts.join(added.stem)];
    })
    .join("\n");
}

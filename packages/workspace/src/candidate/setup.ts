import fs from "node:fs";
import path from "node:path";
import { foldersAbove } from "../paths.js";
import { type FileChange, hashFile } from "../versions.js";
import { CandidateError } from "./error.js";
import { installedFolders, installedKey } from "./installed.js";
import { type Layer, type Layers, layerKey } from "./layers.js";
import { pacer } from "./pace.js";
import { ifPresent, isWithin, namesIn, removeInside, statOf } from "./paths.js";
import { restoreTargets } from "./retarget.js";
import { type Aftermath, type Ending, runOn, type Site } from "./run.js";
import { differences, predates, type Sources, sourcesAfter, withLaidAgain } from "./sources.js";
import { type Makeup, PLAIN } from "./stage.js";
import { touchedSince } from "./touched.js";
import { jvmCaches, type View, viewKey } from "./view.js";

/** A command that installs what checks need. What it writes in the tree, the home folder and the caches is kept for them. */
export interface Setup {
  command: string;
  timeoutMs: number;
  /** Whether a change to this root-relative file has it run again. */
  isInput(file: string): boolean;
}

interface SetupFacts {
  sources: Sources;
  /** The other files that it turned out to depend on, and the folders, with all that may come to be in them. */
  alsoNeeds: string[];
  replaced: string[];
  /** The user's own folders of packages that it left as they were, and so may rely on, each with its key then. */
  found?: [folder: string, key: string][];
}

/** The candidate that a setup is wanted for. */
export interface Wanted {
  tree: Sources;
  /** The changes that count as part of the tree. */
  base: readonly FileChange[];
  changes: readonly FileChange[];
}

export type Prepared = { makeup: Makeup; durationMs: number | undefined } | { failure: Ending };

/**
 * A candidate with the setup's layer in it. The setup runs if no layer fits, and sees only as much of the edit as it
 * needs, so that one layer can serve many edits and carries nothing from one to the next.
 */
export async function prepare(site: Site, layers: Layers, setup: Setup, wanted: Wanted): Promise<Prepared> {
  const { tree, base, changes } = wanted;
  const [sources, original] = [sourcesAfter(tree, changes), sourcesAfter(tree, base)];
  const inputs = [...sources].filter(([file]) => setup.isInput(file)).sort();
  const key = layerKey("setup", setup.command, viewKey(site.view), site.method, site.place, inputs);
  const known = layers.find<SetupFacts>(key);
  const { root } = site.view;
  // Each is read once, so that a layer fits the job that made it even while the user is installing.
  const keys = new Map<string, string>();
  const keyOf = (folder: string): string =>
    keys.get(folder) ?? (keys.set(folder, installedKey(path.join(root, folder))).get(folder) as string);
  const fits = ({ facts }: Layer<SetupFacts>): boolean =>
    !differences(facts.sources, sources).some(within(new Set(facts.alsoNeeds))) &&
    (facts.found ?? []).every(([folder, was]) => keyOf(folder) === was);
  const edited = differences(original, sources);
  const needed = new Set<string>();
  let durationMs: number | undefined;

  while (!known.some(fits)) {
    for (const file of known.flatMap(({ facts }) => facts.alsoNeeds)) needed.add(file);
    const shown = new Set(edited.filter((file) => setup.isInput(file) || within(needed)(file)));
    const laid = [...base.filter((one) => !shown.has(one.path)), ...changes.filter((one) => shown.has(one.path))];
    const manifests = inputs.map(([file]) => file);
    const installed = installedFolders(root, manifests).map((folder): [string, string] => [folder, keyOf(folder)]);
    const harvest = async (aftermath: Aftermath): Promise<void> => {
      if (aftermath.ending.exitCode !== 0) return;
      const seen = sourcesAfter(tree, laid);
      const { replaced, copied, bytes } = await gather(site, aftermath, seen);
      const alsoNeeds = [...new Set([...shown, ...copied, ...copiedFolders(seen, copied)])];
      const found = installed.filter(([folder]) => !within(new Set(replaced))(folder));
      const facts = { sources: seen, replaced, alsoNeeds, found };
      known.unshift(await layers.keep(key, aftermath.draft, facts, { bytes, replaces: false }));
    };
    const ending = await runOn(site, { ...PLAIN, changes: laid, keeps: "setup" }, { ...setup, harvest });
    durationMs = (durationMs ?? 0) + ending.durationMs;
    if (ending.exitCode === 0) continue;
    // A manifest may name a local package that the same edit adds.
    const added = edited.filter((file) => !original.has(file) && !shown.has(file));
    if (shown.size === 0 || added.length === 0 || ending.exitCode === undefined || ending.exceeded)
      return { failure: ending };
    for (const file of added) needed.add(file);
  }

  const { folder, keptAt, facts } = known.find(fits) as Layer<SetupFacts>;
  const isReplaced = within(new Set(facts.replaced));
  const isMasked = (file: string): boolean => isReplaced(file) || predates(root, file, keptAt);
  const all = withLaidAgain(root, changes, differences(facts.sources, sources).filter(isMasked));
  return { makeup: { ...PLAIN, layers: [folder], replaced: facts.replaced, changes: all }, durationMs };
}

/** Whether a file is one of these paths, or under one. */
function within(paths: ReadonlySet<string>): (file: string) => boolean {
  return (file) => [file, ...foldersAbove(file)].some((one) => paths.has(one));
}

/**
 * The folders that were installed as a package, so that a new file in one would be too. Half of a folder must have been
 * copied: a package leaves some of its files out, and a licence is the same in many that are unrelated.
 */
function copiedFolders(sources: Sources, copied: readonly string[]): string[] {
  const copies = new Set(copied);
  const balances = new Map(copied.map((file) => [path.dirname(file), 0]));
  balances.delete(".");
  for (const file of sources.keys()) {
    for (const folder of foldersAbove(file)) {
      const balance = balances.get(folder);
      if (balance !== undefined) balances.set(folder, balance + (copies.has(file) ? 1 : -1));
    }
  }
  return [...balances].flatMap(([folder, balance]) => (balance >= 0 ? folder : []));
}

/** Moves what the setup wrote into the draft. `copied` are the sources of which it installed a copy. */
async function gather(
  { view, signal }: Site,
  aftermath: Aftermath,
  sources: Sources,
): Promise<{ replaced: string[]; copied: string[]; bytes: number }> {
  const { landings, placement, draft } = aftermath;
  const replaced = await replacedBy(view, aftermath, sources);
  for (const entry of replaced) {
    const destination = path.join(draft, "tree", entry);
    fs.mkdirSync(path.dirname(destination), { recursive: true });
    if (statOf(path.join(landings.tree.folder, entry)))
      fs.renameSync(path.join(landings.tree.folder, entry), destination);
  }
  for (const file of ownPaths(view, aftermath)) removeInside(landings.home.folder, file);
  ifPresent(() => fs.renameSync(landings.home.folder, path.join(draft, "home")));
  for (const name of namesIn(landings.stores.folder)) {
    const store = path.join(landings.stores.folder, name);
    if (namesIn(store).length === 0) continue;
    fs.mkdirSync(path.join(draft, "stores"), { recursive: true });
    fs.renameSync(store, path.join(draft, "stores", name));
  }

  const namesakes = new Map<string, string[]>();
  for (const file of sources.keys())
    namesakes.set(path.basename(file), [...(namesakes.get(path.basename(file)) ?? []), file]);
  const pace = pacer(signal);
  const copied: string[] = [];
  const pending = [draft];
  let bytes = 0;
  for (const folder of pending) {
    for (const name of namesIn(folder)) {
      await pace();
      const file = path.join(folder, name);
      const stats = fs.lstatSync(file);
      if (stats.isDirectory()) pending.push(file);
      bytes += stats.blocks * 512;
      if (placement && isWithin(path.join(draft, "tree"), file)) restoreTargets(file, stats, placement);
      const originals = stats.isFile() && stats.size > 0 ? namesakes.get(name) : undefined;
      const hash = originals && ifPresent(() => hashFile(file, stats));
      const isCopy = (one: string): boolean => sources.get(one) === hash && file !== path.join(draft, "tree", one);
      copied.push(...(originals?.filter(isCopy) ?? []));
    }
  }
  return { replaced, copied, bytes };
}

/**
 * The topmost paths that the setup wrote or deleted. A folder with no source in it, such as `node_modules`, counts as
 * one, so that what the user installs there later is never mixed with it.
 */
async function replacedBy(view: View, { landings, since }: Aftermath, sources: Sources): Promise<string[]> {
  const copy = landings.tree.folder;
  const touched = await touchedSince(copy, since);
  if (!touched)
    throw new CandidateError(
      "no-candidate",
      "What the setup wrote cannot be read. Have it leave its folders readable.",
    );
  const folders = new Set(["", ...[...sources.keys()].flatMap(foldersAbove)]);
  const isOpen = (folder: string): boolean =>
    folders.has(folder) && statOf(path.join(copy, folder))?.isDirectory() === true;
  const entries = touched.flatMap((whole) => {
    const file = path.relative(copy, whole);
    const entry = [...foldersAbove(file).sort(), file].find((one) => !isOpen(one));
    if (entry !== undefined) return entry;
    const were = namesIn(path.join(view.root, file)).map((name) => path.join(file, name));
    return were.filter((one) => !view.isHidden(one) && !statOf(path.join(copy, one)));
  });
  return [...new Set(entries)].filter((entry) => path.basename(entry) !== ".git");
}

/** What is in the home folder for this run alone: stand-in settings, and the places where something was mounted. */
function ownPaths(view: View, { home, furnished }: Aftermath): string[] {
  const shown = home.isConfined ? [view.root, ...view.git, ...view.readable, ...view.caches, ...jvmCaches(view)] : [];
  const mounted = shown.filter((file) => file !== home.path && isWithin(home.path, file));
  return [...furnished, ...mounted.map((file) => path.relative(home.path, file))];
}

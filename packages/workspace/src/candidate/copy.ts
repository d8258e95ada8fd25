import fs from "node:fs";
import path from "node:path";
import { layVersion, removedBy } from "./lay-changes.js";
import { keepMemo, loadMemo } from "./memo.js";
import { type MirrorState, mirror } from "./mirror.js";
import { ancestorsOf, ensureFolder, isWithin, namesIn, remove, removeInside, statOf } from "./paths.js";
import { type Placement, pythonStartup, retargetLink, retargetText } from "./retarget.js";
import { Stack } from "./stack.js";
import type { Makeup } from "./stage.js";
import { storeFolder } from "./store.js";
import type { View } from "./view.js";

/** Comparing this many files again is about as cheap as saving every file's stamp. */
const WORTH_SAVING = 1000;
/** A path that no file names, so that none is retargeted. */
const OWN = "/cape-r-own";

/** Brings the copy kept in `folder` back to the tree and its layers, then lays the changes on it. */
export async function prepareCopy(
  view: View,
  folder: string,
  { layers, replaced, stale, changes }: Makeup,
  signal: AbortSignal | undefined,
): Promise<{ placement: Placement; hidden: string[] }> {
  const { root } = view;
  const placement = { prefix: path.join(folder, "fs"), trees: [root, ...view.git] };
  resetSurroundings(view, placement);

  const store = storeFolder();
  const isInRoot = (file: string): boolean => file.startsWith(`${root}/`);
  const isLeftOut = (file: string): boolean =>
    file === store || (isInRoot(file) && view.isHidden(file.slice(root.length + 1)));
  const file = path.join(folder, "stamps");
  const memo = loadMemo<MirrorState & { key: string }>(file);
  // Under other rules every folder must be listed again, though its files need not be copied again.
  const previous = memo?.key === view.hiddenKey ? memo : memo && { ...memo, syncedAt: 0 };
  const tops = new Map(placement.trees.map((tree) => [tree, [tree]]));
  tops.set(root, [...partsOf(layers, "tree"), root]);
  const stack = new Stack(tops, new Set(replaced.map((one) => path.join(root, one))));
  const { state, compared } = await mirror({ placement, stack, previous, isLeftOut, signal });
  keepMemo(file, { ...state, key: view.hiddenKey }, compared >= WORTH_SAVING);
  const leftOut = [...state.records.values()].flatMap((record) => record.leftOut);
  const hidden = leftOut.filter((one) => one !== store).map((one) => one.slice(root.length + 1));

  const copy = placement.prefix + root;
  for (const gone of [...stale, ...removedBy(root, changes)]) removeInside(copy, gone);
  for (const { path: changed, after } of changes) {
    if (after?.mode === "link") {
      const target = retargetLink(path.join(root, changed), Buffer.from(after.bytes).toString(), placement);
      layVersion(root, copy, changed, { mode: "link", bytes: Buffer.from(target) });
    } else if (after) layVersion(root, copy, changed, after);
  }
  return { placement, hidden };
}

/** Brings the stand-in `home` and `stores` that are kept in `folder` back to what the layers hold, and says where they are. */
export async function prepareOwn(
  folder: string,
  layers: readonly string[],
  signal: AbortSignal | undefined,
): Promise<string> {
  const prefix = path.join(folder, "own");
  const own = prefix + OWN;
  const tops = new Map(["home", "stores"].map((part) => [`${OWN}/${part}`, partsOf(layers, part)]));
  const isEmpty = [...tops.values()].every((versions) => versions.length === 0);
  if (isEmpty) remove(prefix);
  fs.mkdirSync(path.join(own, "home"), { recursive: true });
  if (isEmpty) return own;
  const file = path.join(folder, "own-stamps");
  const job = { placement: { prefix, trees: [...tops.keys()] }, stack: new Stack(tops, new Set()), signal };
  const { state, compared } = await mirror({ ...job, previous: loadMemo<MirrorState>(file), isLeftOut: () => false });
  keepMemo(file, state, compared >= WORTH_SAVING);
  return own;
}

/** One part of each layer that has it, topmost first. */
function partsOf(layers: readonly string[], part: string): string[] {
  return layers
    .map((layer) => path.join(layer, part))
    .filter(statOf)
    .reverse();
}

/** Clears the folders above the copied trees of what a check left there, and links `node_modules` and grants there. */
function resetSurroundings(view: View, { prefix, trees }: Placement): void {
  const above = new Set(trees.flatMap(ancestorsOf).sort());
  const kept = new Set([...above, ...trees.filter((tree) => statOf(tree)?.isDirectory())]);
  for (const folder of above) {
    ensureFolder(path.resolve(prefix + folder));
    for (const file of namesIn(prefix + folder).map((name) => path.join(folder, name))) {
      if (!kept.has(file)) remove(prefix + file);
    }
  }
  const link = (file: string): void => {
    if (above.has(file)) for (const name of namesIn(file)) link(path.join(file, name));
    else if (!trees.some((tree) => isWithin(tree, file)) && !statOf(prefix + file)) {
      fs.mkdirSync(path.dirname(prefix + file), { recursive: true });
      fs.symlinkSync(file, prefix + file);
    }
  };
  const modules = view.caches.filter((cache) => above.has(path.dirname(cache)) && !above.has(cache));
  for (const file of [...modules, ...view.granted].sort()) link(file);
}

/** The environment of an unconfined check, less its home and temporary folders. It holds no path to the tree. */
export function copyEnvironment(view: View, placement: Placement, scratch: string): Record<string, string> {
  const python = path.join(scratch, "python");
  fs.mkdirSync(python);
  fs.writeFileSync(path.join(python, "sitecustomize.py"), pythonStartup(view.root, placement.prefix));

  const env = Object.fromEntries(
    Object.entries(view.env).map(([name, value]) => [name, retargetText(value, placement)]),
  );
  const PYTHONPATH = [python, env.PYTHONPATH].filter(Boolean).join(path.delimiter);
  return { ...env, PYTHONPATH, GIT_CEILING_DIRECTORIES: placement.prefix };
}

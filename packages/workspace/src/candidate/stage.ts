import fs from "node:fs";
import path from "node:path";
import type { FileChange } from "../versions.js";
import { copyEnvironment, prepareCopy, prepareOwn } from "./copy.js";
import { findHidden } from "./hidden-files.js";
import { furnishHome, type Home } from "./home.js";
import { buildLayer } from "./overlay.js";
import { isWithin, statOf } from "./paths.js";
import type { Placement } from "./retarget.js";
import type { Launch } from "./run-process.js";
import { type Backing, type Mounting, sandboxArguments } from "./sandbox.js";
import type { View } from "./view.js";

/** What a candidate is made of, besides the tree. */
export interface Makeup {
  /** The folders of kept layers, lowest first. */
  layers: readonly string[];
  /** Root-relative paths at which the layers take the tree's place, and are not merged with it. */
  replaced: readonly string[];
  /** Root-relative paths that the candidate lacks, although a layer has them. */
  stale: readonly string[];
  /** Laid over all of that. */
  changes: readonly FileChange[];
  env?: Record<string, string>;
  /** Whose writes must land on disk, so that they can be kept. */
  keeps?: "build" | "setup";
}

/** How a candidate is made. */
export interface Means {
  isConfined: boolean;
  /** Whether bubblewrap has overlays. They serve for the home folder and the caches even where the tree is a copy. */
  overlays: boolean;
  /** The leased folder that holds a copy of the tree. Without one the tree is overlaid. */
  copy: string | undefined;
}

/** Where the writes to one part of a candidate land: in the whole of it, or in the upper layer of an overlay. */
export interface Landing {
  folder: string;
  /** The work folder that goes with an upper layer. */
  work?: string;
}

/** A candidate that is ready for a command. */
export interface Stage {
  launch: Launch;
  hidden: string[];
  placement: Placement | undefined;
  home: Home;
  /** By the names of a layer's folders. An upper layer is there only if the makeup `keeps`. */
  landings: Record<"tree" | "home" | "stores", Landing>;
  /** The paths in the home folder that were put there for this run. */
  furnished: string[];
}

export const PLAIN: Makeup = { layers: [], replaced: [], stale: [], changes: [] };

/** Makes a candidate. All that is not in the leased copy is in `scratch`. */
export async function makeStage(
  view: View,
  means: Means,
  makeup: Makeup,
  scratch: string,
  signal: AbortSignal | undefined,
): Promise<Stage> {
  const { root } = view;
  const { copy, overlays } = means;
  if (copy === undefined) {
    const hidden = view.hides
      ? await findHidden(view, signal)
      : [".cape-r"].filter((own) => statOf(path.join(root, own)));
    return {
      hidden,
      placement: undefined,
      ...confine(view, overlaid(root, makeup, hidden, scratch), makeup, scratch, true),
    };
  }
  const { placement, hidden } = await prepareCopy(view, copy, makeup, signal);
  const own = overlays ? scratch : await prepareOwn(copy, makeup.layers, signal);
  if (means.isConfined)
    return { hidden, placement, ...confine(view, { copy: placement.prefix }, makeup, own, overlays) };

  const folder = path.join(own, "home");
  const home = { folder, path: folder, isConfined: false, overlays: false };
  const { env, furnished } = furnishHome(view, home);
  const cwd = placement.prefix + root;
  const launch = { wrapper: [], cwd, env: { ...copyEnvironment(view, placement, scratch), ...env, ...makeup.env } };
  return { launch, hidden, placement, home, furnished, landings: landingsIn(own, false, cwd) };
}

/** A sandbox to try. It needs no copy: the root stands in for one, and the command writes nothing. */
export function probeStage(view: View, scratch: string, overlays: boolean): Launch {
  const backing = overlays ? overlaid(view.root, PLAIN, [".cape-r"], scratch) : { copy: "" };
  return confine(view, backing, PLAIN, scratch, overlays).launch;
}

/** An overlay merges a folder with those below it down to the first whiteout, so one under the layers hides the tree's. */
function overlaid(
  root: string,
  { layers, replaced, stale, changes }: Makeup,
  hidden: string[],
  scratch: string,
): Backing {
  return {
    layers: [
      ...(replaced.length > 0 ? [buildLayer(root, path.join(scratch, "replaced"), [], replaced)] : []),
      ...layers.map((layer) => path.join(layer, "tree")).filter(statOf),
      buildLayer(root, path.join(scratch, "changes"), changes, [...hidden, ...stale]),
    ],
  };
}

function confine(
  view: View,
  backing: Backing,
  { layers, keeps, env: extra }: Makeup,
  own: string,
  overlays: boolean,
): Omit<Stage, "hidden" | "placement"> {
  const at = view.masked.some((folder) => isWithin(folder, view.home)) ? view.home : "/tmp/home";
  const home = { folder: path.join(own, "home"), path: at, isConfined: true, overlays };
  fs.mkdirSync(home.folder, { recursive: true });
  const { env: pointers, furnished } = furnishHome(view, home);
  const landings = landingsIn(own, overlays, "copy" in backing ? backing.copy + view.root : undefined);
  const mounting: Mounting = { backing, home, layers, keeps, landings };
  const { args, inMemory } = sandboxArguments(view, mounting);
  // The root is a mount of its own, at whose edge git would stop looking for an enclosing repository.
  const git = view.git.length > 0 && { GIT_DISCOVERY_ACROSS_FILESYSTEM: "1" };
  const env = { TMPDIR: "/tmp", ...git, ...view.env, ...pointers, ...extra };
  return { launch: { wrapper: ["bwrap", ...args], cwd: "/", env, inMemory }, home, furnished, landings };
}

function landingsIn(own: string, overlays: boolean, copy: string | undefined): Stage["landings"] {
  const landing = (part: string): Landing =>
    overlays
      ? { folder: path.join(own, "upper", part), work: path.join(own, "work", part) }
      : { folder: path.join(own, part) };
  return {
    tree: copy === undefined ? landing("tree") : { folder: copy },
    home: landing("home"),
    stores: landing("stores"),
  };
}

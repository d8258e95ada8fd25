import fs from "node:fs";
import path from "node:path";
import { foldersAbove } from "../../paths.js";
import { type FileChange, hashBytes } from "../../versions.js";
import { keptBytes, type Layer, type Layers, layerKey } from "../layers.js";
import { pacer } from "../pace.js";
import { ifPresent, startOf, statOf } from "../paths.js";
import type { Aftermath, Site } from "../run.js";
import { differences, predates, readSources, type Sources, sourcesAfter, withLaidAgain } from "../sources.js";
import type { Makeup } from "../stage.js";
import { stampOf } from "../stamp.js";
import { touchedSince } from "../touched.js";
import { viewKey } from "../view.js";
import type { Builder, Edits, Output } from "./builder.js";
import { cargo } from "./cargo.js";
import { go } from "./go.js";
import { gradle } from "./gradle.js";
import { maven } from "./maven.js";
import { typescript } from "./typescript.js";

const BUILDERS: readonly Builder[] = [cargo, go, gradle, maven, typescript];
/** Each candidate builds again what the tree has changed since. Past this many files, one more baseline is cheaper. */
const MOST_DRIFT = 50;
const BOM = Buffer.from("\ufeff");

interface BuildFacts {
  sources: Sources;
  /** Each tool picks up after an interrupted build, as it must after Ctrl-C, but a later baseline may get further. */
  wasStopped: boolean;
  /** The sources that have changed since some of the output was built, each with the time before which that was. */
  changedSince?: Map<string, number>;
  /** By the builder's name. */
  outputs: Map<string, Output["paths"]>;
  /** The stamps of the watched paths, which are 0 for those that the tree lacked. */
  watched: Map<string, number>;
}

/** The kept output of one command, as it bears on one candidate. */
export class Build {
  readonly #key: string;
  readonly #layer: Layer<BuildFacts> | undefined;
  /** Whether the user has built in the tree since, which leaves it as warm as the layer was. */
  readonly #isBuiltByUser: boolean;
  readonly #sources: Sources;
  /** The files in which the candidate differs from what was built. */
  readonly #drift: string[];
  /** Those, and the files that changed before a baseline that may not have got as far as building them. */
  readonly #changedSince: Map<string, number>;
  /** The ones among them whose time in the tree would hide that. */
  readonly #backdated: string[];

  constructor(
    private readonly site: Site,
    private readonly layers: Layers,
    commands: readonly (string | undefined)[],
    private readonly tree: Sources,
    private readonly changes: readonly FileChange[],
  ) {
    this.#key = layerKey("build", commands, viewKey(site.view), site.method, site.place);
    const [latest] = layers.find<BuildFacts>(this.#key);
    const moved = [...(latest?.facts.watched ?? [])].filter(([file, stamp]) => stampOf(this.#inTree(file)) !== stamp);
    this.#layer = moved.length === 0 ? latest : undefined;
    this.#isBuiltByUser = moved.some(([file]) => this.#inTree(file));
    this.#sources = sourcesAfter(tree, changes);
    this.#drift = this.#layer ? differences(this.#layer.facts.sources, this.#sources) : [];
    this.#changedSince = new Map(this.#layer?.facts.changedSince);
    for (const file of this.#drift) this.#changedSince.set(file, this.#layer?.keptAt ?? 0);
    this.#backdated = [...this.#changedSince].flatMap(([file, time]) =>
      predates(site.view.root, file, time) ? file : [],
    );
  }

  /** Whether what is kept is of so little use that it pays to build this candidate for its own sake. */
  get isCold(): boolean {
    if (!this.#layer) return !this.#isBuiltByUser;
    const kept = this.#kept();
    const loses = ([builder, paths]: [Builder, Output["paths"]]): boolean =>
      !this.#notices(builder) && [...paths.values()].some(Boolean);
    return kept.some(loses) || (kept.length > 0 && this.#drift.length > MOST_DRIFT);
  }

  /** Whether keeping this candidate's output would add nothing. */
  get isCurrent(): boolean {
    const isSame = this.#drift.length === 0 && this.#backdated.length === 0;
    return this.#kept().length > 0 && isSame && !this.#layer?.facts.wasStopped;
  }

  /** A makeup with the kept output added, less whatever could hide an edit. */
  laidOn(makeup: Makeup): Makeup {
    const { root, env } = this.site.view;
    const layer = this.#layer;
    if (!layer || this.#kept().length === 0) return makeup;
    const stale = [...this.#outdated(makeup.keeps === "build")].filter(
      (file) => file.startsWith("tree/") && !file.endsWith("/"),
    );
    const doubted = this.#kept().filter(([builder]) => !this.#notices(builder));
    return {
      ...makeup,
      layers: [...makeup.layers, layer.folder],
      stale: stale.map((file) => file.slice("tree/".length)),
      changes: withLaidAgain(root, makeup.changes, this.#backdated),
      env: Object.assign({}, ...doubted.map(([builder]) => builder.afresh?.(env))),
    };
  }

  /** Keeps what this candidate built. Where nothing can be kept, an empty layer says that it was tried. */
  async keep(aftermath: Aftermath): Promise<void> {
    try {
      await this.#keep(aftermath);
    } catch (error) {
      // Kept output only saves time, so a full disk is no reason to lose the run.
      if (!(error instanceof Error && "syscall" in error)) throw error;
    }
  }

  async #keep(aftermath: Aftermath): Promise<void> {
    const { view, signal } = this.site;
    const { ending, draft } = aftermath;
    // A file that was saved meanwhile may have been built in either version.
    const isSteady = differences(this.tree, await readSources(view, signal)).length === 0;
    const written = isSteady ? await this.#writtenIn(aftermath) : new Map<string, Found>();
    const picked = BUILDERS.map((builder) => ({
      name: builder.name,
      ...builder.pick({
        view,
        sources: this.#sources,
        paths: [...written.keys()],
        text: (file, bytes) => startOf(written.get(file)?.file ?? "", bytes),
        isInTree: (file) => this.#inTree(file) !== undefined,
      }),
    }));
    const files = picked.flatMap(({ paths }) => [...paths.keys()]).map((file) => written.get(file) as Found);
    const bytes = files.reduce((total, { stats }) => total + stats.blocks * 512, 0);
    const outputs = bytes <= keptBytes() ? picked.filter(({ paths }) => paths.size > 0) : [];
    if (outputs.length > 0) await assemble(draft, files, signal);
    const facts: BuildFacts = {
      sources: this.#sources,
      wasStopped: ending.exitCode === undefined || ending.exceeded !== undefined,
      changedSince: this.#kept().some(([builder]) => builder.goesByTime && !this.#startsOver(builder, true))
        ? this.#changedSince
        : undefined,
      outputs: new Map(outputs.map(({ name, paths }) => [name, paths])),
      watched: new Map(outputs.flatMap(({ watched }) => watched).map((file) => [file, stampOf(this.#inTree(file))])),
    };
    await this.layers.keep(this.#key, draft, facts, { bytes: outputs.length > 0 ? bytes : 0, replaces: true });
  }

  #kept(): [Builder, Output["paths"]][] {
    return BUILDERS.flatMap((builder) => {
      const paths = this.#layer?.facts.outputs.get(builder.name);
      return paths ? [[builder, paths]] : [];
    });
  }

  /** No tool is trusted with a deletion: most leave the output of a deleted source where it was. */
  #notices({ sources }: Builder): boolean {
    return this.#drift.every((file) => sources.test(file) && this.#sources.has(file));
  }

  /** A baseline replaces what is older than a backdated source, or every later candidate would have to build that again. */
  #startsOver(builder: Builder, isKept: boolean): boolean {
    return !this.#notices(builder) || (isKept && builder.goesByTime === true && this.#backdated.length > 0);
  }

  #outdated(isKept: boolean): Set<string> {
    const edits: Edits = {
      files: this.#drift,
      sources: this.#sources,
      text: (file) => this.#bytesOf(file).toString(),
      isSameText: (file) => this.#isSameText(file),
    };
    const outdated = this.#kept().flatMap(([builder, paths]) => {
      const origins = new Set([...paths.values()].filter(Boolean));
      const goes = this.#startsOver(builder, isKept) ? () => true : builder.isOutdated?.(edits, origins);
      return [...paths].flatMap(([file, origin]) => (origin && goes?.(origin) ? file : []));
    });
    return new Set(outdated);
  }

  #bytesOf(file: string): Buffer {
    const laid = this.changes.find((change) => change.path === file)?.after?.bytes;
    return Buffer.from(laid ?? ifPresent(() => fs.readFileSync(path.join(this.site.view.root, file))) ?? []);
  }

  #isSameText(file: string): boolean {
    const bytes = this.#bytesOf(file);
    const other = bytes.subarray(0, BOM.length).equals(BOM) ? bytes.subarray(BOM.length) : Buffer.concat([BOM, bytes]);
    return hashBytes(other) === this.#layer?.facts.sources.get(file);
  }

  #inTree(file: string): fs.Stats | undefined {
    return statOf(path.join(this.site.view.root, file.slice("tree/".length)));
  }

  /** What the command wrote, and what it left standing of the output that it started from. */
  async #writtenIn({ landings, since }: Aftermath): Promise<Map<string, Found>> {
    const written = new Map<string, Found>();
    const whiteouts = new Set<string>();
    const add = (name: string, file: string, isFresh: boolean): void => {
      const stats = statOf(file);
      const key = stats?.isDirectory() ? `${name}/` : name;
      if (stats?.isCharacterDevice()) whiteouts.add(name);
      else if (stats && !written.has(key)) written.set(key, { name, file, stats, isFresh });
    };
    for (const [part, { folder }] of Object.entries(landings)) {
      const touched = statOf(folder) ? await touchedSince(folder, since) : [];
      if (!touched) return new Map();
      for (const file of touched) add(part + file.slice(folder.length), file, true);
    }
    const outdated = this.#outdated(true);
    for (const old of this.#kept().flatMap(([, paths]) => [...paths.keys()])) {
      const name = old.replace(/\/$/, "");
      const [part, ...rest] = name.split("/") as [keyof typeof landings, ...string[]];
      const { folder, work } = landings[part];
      const isGone = work
        ? [name, ...foldersAbove(name)].some((one) => whiteouts.has(one))
        : !statOf(path.join(folder, ...rest));
      if (!isGone && !outdated.has(old)) add(name, path.join(this.#layer?.folder ?? "", name), false);
    }
    return written;
  }
}

interface Found {
  /** Its path in a layer. */
  name: string;
  file: string;
  stats: fs.Stats;
  /** Written by this run, and not part of the layer that it started from. */
  isFresh: boolean;
}

/** A fresh file is moved and never linked, or the next candidate in that copy could write to the layer. */
async function assemble(draft: string, files: readonly Found[], signal: AbortSignal | undefined): Promise<void> {
  const pace = pacer(signal);
  // Links go last, so that nothing is written through one.
  const inOrder = files.toSorted((a, b) => Number(a.stats.isSymbolicLink()) - Number(b.stats.isSymbolicLink()));
  for (const { name, file, stats, isFresh } of inOrder) {
    await pace();
    const destination = path.join(draft, name);
    if (statOf(destination)) continue;
    fs.mkdirSync(stats.isDirectory() ? destination : path.dirname(destination), { recursive: true });
    if (stats.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(file), destination);
    else if (stats.isFile()) (isFresh ? fs.renameSync : fs.linkSync)(file, destination);
  }
}

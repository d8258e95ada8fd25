// The signal of use: what the failing tests refer to, what that refers to, and so on.
import type { Reference } from "@cape-r/state-fabric";
import type { Step } from "../proposer.js";
import { readSource, readText, type SourceFile } from "../source/files.js";
import { fillingLines, isMemoized } from "./caches.js";
import type { Clues } from "./clues.js";
import type { Traced } from "./coverage.js";
import { TEST_HEADING } from "./excerpts.js";
import { isConstructor, lastPartOf, ownerOf, type Place, placesIn } from "./places.js";

/** How a place is come to. */
export interface Use {
  /** In references from a failing test. It is infinite for what runs by some way that no reference shows. */
  distance: number;
  /** For what does not run in a test itself, as a table does not: the heat of the hottest line that reads it. */
  read?: number;
  /** Whether the way to it goes through a cache, so that it may have run in an earlier test instead. */
  isCached?: boolean;
}

/** A line that names a place. */
export interface Mention {
  path: string;
  line: number;
}

/** A bound on the work in a tree of any size. The nearest come first, so only the furthest are lost. */
const MOST_PLACES = 3000;

/** The files that may be edited, opened as references lead to them. */
export class Graph {
  readonly uses = new Map<Place, Use>();
  /** The lines that surely mean each place, of those that had a part in the failure. */
  readonly mentions = new Map<Place, Mention[]>();
  private readonly opened = new Map<string, Place[]>();
  private readonly references = new Map<string, Map<number, Reference[]>>();
  /** By their last name: the members of the open files, and the uses of members whose class is not known. */
  private readonly members = new Map<string, Place[]>();
  private readonly wanted = new Map<string, Use>();
  private readonly queue: Place[] = [];
  traced: Traced | undefined;

  constructor(
    private readonly step: Step,
    private readonly editable: (path: string) => boolean,
  ) {}

  get places(): Place[] {
    return [...this.opened.values()].flat();
  }

  get files(): SourceFile[] {
    return [...this.opened.values()].flatMap(([place]) => place?.target.file ?? []);
  }

  async open(path: string): Promise<Place[]> {
    const known = this.opened.get(path);
    if (known) return known;
    const file = this.editable(path) ? await readSource(this.step.mission, path) : undefined;
    const places = file ? placesIn(file) : [];
    this.opened.set(path, places);
    for (const place of places.filter(({ target }) => target.symbol?.name.includes("."))) {
      const name = lastPartOf(place.target.name);
      this.members.set(name, [...(this.members.get(name) ?? []), place]);
      const use = !this.traced || this.isTraced(path) ? this.wanted.get(name) : undefined;
      if (use) this.reach(place, use);
    }
    return places;
  }

  /** Whether coverage tells what ran of a file. It does not if the file ran only as a build with no source map. */
  isTraced(path: string): boolean {
    return !!this.traced && (this.traced.heat.has(path) || this.traced.loaded.has(path));
  }

  /** The lines of a place that failing tests run. A function's first line runs where it is defined, if it has others. */
  run({ target, lines, role }: Place): number[] {
    const heat = this.traced?.heat.get(target.file.path);
    const run = heat ? lines.filter((line) => heat.has(line)) : [];
    return role === "function" && lines.length > 1 && run.every((line) => line === lines[0]) ? [] : run;
  }

  /** Follows the references of the failing tests, then those of `others`, as if a test used them at one remove, then those of all that ran. */
  async walk(clues: Clues, others: (place: Place) => boolean): Promise<void> {
    for (const [path, lines] of this.testLines(clues)) await this.follow(path, lines, { distance: 0 });
    await this.spread();
    for (const place of this.places.filter(others)) this.reach(place, { distance: 2 });
    await this.spread();
    for (const place of this.places) if (this.run(place).length > 0) this.reach(place, { distance: Infinity });
    await this.spread();
  }

  private async spread(): Promise<void> {
    for (let place = this.queue.shift(); place; place = this.queue.shift()) {
      const [{ path }, run, use] = [place.target.file, this.run(place), this.uses.get(place) as Use];
      if (run.length === 0) {
        await this.follow(path, place.lines, { ...use, isCached: use.isCached || isMemoized(place) });
        continue;
      }
      await this.follow(path, run, { ...use, isCached: false });
      const read = run.reduce((most, line) => Math.max(most, this.traced?.heat.get(path)?.get(line) ?? 0), 0);
      await this.follow(path, fillingLines(place, run), { ...use, read, isCached: true });
    }
  }

  /** What coverage shows the failing tests to run in their own files, or else each from its heading to its failure. */
  private testLines({ failures, implicated }: Clues): [string, number[]][] {
    const isTest = (path: string): boolean => implicated.includes(path) && !this.editable(path);
    const run = [...(this.traced?.heat ?? [])].filter(([path]) => isTest(path));
    if (run.length > 0) return run.map(([path, heat]) => [path, [...heat.keys()]]);
    return implicated.filter(isTest).map((path) => {
      const texts = readText(this.step.mission, path)?.text.split("\n") ?? [];
      const all = texts.map((_, index) => index + 1);
      const own = failures.flatMap(({ file, line = 0 }) => {
        const heading = file === path ? texts.slice(0, line).findLastIndex((text) => TEST_HEADING.test(text)) : -1;
        return heading < 0 ? [] : all.slice(heading, line);
      });
      return [path, own.length > 0 ? own : all];
    });
  }

  private async follow(from: string, lines: readonly number[], { distance, read, isCached }: Use): Promise<void> {
    const references = await this.referencesIn(from);
    const readByTests = distance === 0 ? heatOfNames(references, lines) : undefined;
    for (const line of lines) {
      for (const { path, name } of references.get(line) ?? []) {
        const heat = readByTests?.get(name) ?? this.traced?.heat.get(from)?.get(line);
        const use = { distance: distance + 1, read: heat ?? read, isCached };
        if (!path && !this.wanted.has(name)) this.wanted.set(name, use);
        const meant = path ? (await this.open(path)).filter((place) => isMeant(place, name)) : this.members.get(name);
        // A name alone is too little to lead from code that was traced to code that was not.
        const isLikely = ({ target }: Place): boolean =>
          !!path || this.isTraced(target.file.path) || !this.isTraced(from);
        for (const place of meant?.filter(isLikely) ?? []) {
          this.reach(place, use);
          if (!this.mentions.has(place)) this.mentions.set(place, []);
          if (path) this.mentions.get(place)?.push({ path: from, line });
        }
      }
    }
  }

  private reach(place: Place, use: Use): void {
    const known = this.uses.get(place);
    if (known) {
      if ((use.read ?? 0) > (known.read ?? 0)) known.read = use.read;
    } else if (this.uses.size < MOST_PLACES && this.hasPart(place, use)) {
      this.uses.set(place, { ...use });
      this.queue.push(place);
    }
  }

  /** Whether a place can have had a part in the failure. A function that runs only as the code loads may build a table. */
  private hasPart(place: Place, { isCached }: Use): boolean {
    const { target, role, lines } = place;
    if (!this.isTraced(target.file.path) || role !== "function" || this.run(place).length > 0) return true;
    const passing = isCached || isMemoized(place) ? this.traced?.passing.get(target.file.path) : undefined;
    if (lines.slice(1).some((line) => passing?.has(line))) return true;
    return this.traced?.loaded.get(target.file.path)?.has(lines.at(-1) ?? 0) === true && lines.length > 1;
  }

  private async referencesIn(path: string): Promise<Map<number, Reference[]>> {
    const known = this.references.get(path);
    if (known) return known;
    const byLine = new Map<number, Reference[]>();
    for (const reference of await this.step.mission.index.references(path, { signal: this.step.signal }))
      byLine.set(reference.line, [...(byLine.get(reference.line) ?? []), reference]);
    this.references.set(path, byLine);
    return byLine;
  }
}

/**
 * No other test runs a test's own lines, so their heat says nothing of what they read. This is Ochiai's measure again,
 * over the uses of each name in a test file: 1 if all are on the failing tests' lines.
 */
function heatOfNames(references: ReadonlyMap<number, Reference[]>, failing: readonly number[]): Map<string, number> {
  const count = (lines: Iterable<number>): Map<string, number> => {
    const counts = new Map<string, number>();
    for (const line of lines)
      for (const { name } of references.get(line) ?? []) counts.set(name, (counts.get(name) ?? 0) + 1);
    return counts;
  };
  const all = count(references.keys());
  return new Map([...count(failing)].map(([name, uses]) => [name, Math.sqrt(uses / (all.get(name) ?? uses))]));
}

/** To name a class is also to call its constructor. */
function isMeant({ target }: Place, name: string): boolean {
  return target.name === name || (isConstructor(target.name) && ownerOf(target.name) === name);
}

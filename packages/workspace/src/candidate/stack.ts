import path from "node:path";
import { namesIn, statOf } from "./paths.js";
import { NO_STAMP } from "./stamp.js";

/** One folder of a stack. */
export interface StackedFolder {
  names(): Iterable<string>;
  /** Where the topmost version of an entry really is. */
  locate(name: string): string;
  /** Changes when an entry is added to any of its versions, or removed from one. */
  stamp(stampOf: (stats: ReturnType<typeof statOf>) => number): number;
}

/** Folders laid one over another, read as an overlay would show them. */
export class Stack {
  readonly #versions: Map<string, readonly string[]>;

  /**
   * @param tops for each folder that is shown, the real folders that make it, topmost first
   * @param replaced the paths at which only the layers count, and not what is really there
   */
  constructor(
    tops: ReadonlyMap<string, readonly string[]>,
    private readonly replaced: ReadonlySet<string>,
  ) {
    this.#versions = new Map(tops);
  }

  at(folder: string): StackedFolder {
    const versions = this.#versionsOf(folder);
    const [only] = versions;
    if (only !== undefined && versions.length === 1) {
      return {
        names: () => namesIn(only),
        locate: (name) => `${only}/${name}`,
        stamp: (stampOf) => stampOf(statOf(only)),
      };
    }
    const topmost = (name: string): string | undefined => this.#entries(folder, name)[0];
    return {
      names: () => [...new Set(versions.flatMap(namesIn))].filter(topmost),
      locate: (name) => topmost(name) ?? "",
      stamp(stampOf) {
        const stamps = versions.map((version) => stampOf(statOf(version)));
        return stamps.includes(NO_STAMP) ? NO_STAMP : stamps.reduce((all, one) => all + one / versions.length, 0);
      },
    };
  }

  #entries(folder: string, name: string): string[] {
    const own = `${folder}/${name}`;
    const entries = this.#versionsOf(folder).map((version) => `${version}/${name}`);
    return entries.filter((entry) => !(entry === own && this.replaced.has(own)) && statOf(entry));
  }

  #versionsOf(folder: string): readonly string[] {
    let versions = this.#versions.get(folder);
    if (versions) return versions;
    const [parent, name] = [path.dirname(folder), path.basename(folder)];
    if (parent === folder) return [];
    const above = this.#versionsOf(parent);
    if (above.length === 1) versions = [`${above[0]}/${name}`];
    else {
      const entries = this.#entries(parent, name);
      const file = entries.findIndex((entry) => !statOf(entry)?.isDirectory());
      versions = file < 0 ? entries : entries.slice(0, file);
    }
    this.#versions.set(folder, versions);
    return versions;
  }
}

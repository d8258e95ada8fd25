import { setImmediate } from "node:timers/promises";
import { type Language, languageOf, type SourceImport } from "@cape-r/syntax";
import { hashBytes } from "@cape-r/workspace";
import { outlineOf } from "./outline.js";
import { type Module, type Reference, References } from "./references.js";
import { goResolver, javaResolver, rustResolver } from "./resolve-compiled.js";
import { pythonResolver } from "./resolve-python.js";
import { scriptResolver } from "./resolve-script.js";
import type { IndexedSymbol, SourceCache, Sources } from "./source-cache.js";
import { type Contents, type Resolver, View } from "./view.js";

/** A larger source file is generated or bundled, and is left out. */
const MAX_SOURCE_BYTES = 1 << 20;

const RESOLVERS: Partial<Record<Language, (view: View) => Resolver>> = {
  typescript: scriptResolver,
  javascript: scriptResolver,
  python: pythonResolver,
  go: goResolver,
  java: javaResolver,
  rust: rustResolver,
};

/** What every query of the code index takes. */
export interface QueryOptions {
  signal?: AbortSignal | undefined;
}

/** Where a search looks, and how much it gives. */
export interface SearchOptions extends QueryOptions {
  /** The files to search. By default all are, and the first such search parses them all. */
  within?: readonly string[] | undefined;
  /** The default is 20. */
  limit?: number | undefined;
}

/** A file, and how many imports away it is. */
export interface Reached {
  path: string;
  distance: number;
}

/** Symbols and imports of one revision. A file is parsed when a query first needs it, and again only if it changes. */
export class CodeIndex {
  readonly #cache: SourceCache;
  readonly #contents: Contents;
  #graph: Graph | undefined;

  /** @internal An index comes from a `Mission` or a `Fabric`. */
  constructor(cache: SourceCache, contents: Contents) {
    this.#cache = cache;
    this.#contents = contents;
  }

  /** The source files that the index covers. It parses nothing. */
  files(): string[] {
    return [...this.#contents.files().keys()].filter((path) => this.#covers(path)).sort();
  }

  /** The declarations in one file, in source order. */
  symbols(path: string): Promise<IndexedSymbol[]> {
    return this.#cache.use((sources) => this.#symbols(sources, path, {}));
  }

  /** Where a name is declared, given in full or by its last parts. It parses only files that contain the name. */
  find(name: string, options: QueryOptions = {}): Promise<IndexedSymbol[]> {
    const last = name.slice(name.lastIndexOf(".") + 1);
    return this.#cache.use(async (sources) => {
      const { view } = this.#current();
      const found: IndexedSymbol[] = [];
      for (const path of last === "" ? [] : this.files()) {
        if (!view.text(path).includes(last)) continue;
        const symbols = await this.#symbols(sources, path, options);
        found.push(...symbols.filter((symbol) => symbol.name === name || symbol.name.endsWith(`.${name}`)));
      }
      return found;
    });
  }

  /** The symbols that best match some words, by their names, paths, comments and code. Higher scores are better. */
  search(words: string, options: SearchOptions = {}): Promise<(IndexedSymbol & { score: number })[]> {
    return this.#cache.use(async (sources) => {
      const among: number[] = [];
      for (const path of options.within ?? this.files()) {
        const source = await this.#source(sources, path, options);
        if (source !== undefined) among.push(source);
      }
      return sources.search(words, among, options.limit ?? 20);
    });
  }

  /** The files that a file imports, directly or through others, nearest first. It parses only those. */
  reach(path: string, options: QueryOptions = {}): Promise<Reached[]> {
    return this.#cache.use((sources) => spread(path, (from) => this.#dependencies(sources, from, options)));
  }

  /** The files that import a file, directly or through others, nearest first. It needs every file parsed. */
  affected(path: string, options: QueryOptions = {}): Promise<Reached[]> {
    return this.#cache.use(async (sources) => {
      const dependents = new Map<string, string[]>();
      for (const from of this.files()) {
        for (const to of await this.#dependencies(sources, from, options)) {
          if (!dependents.get(to)?.push(from)) dependents.set(to, [from]);
        }
      }
      return spread(path, async (to) => dependents.get(to) ?? []);
    });
  }

  /** What the names in a file's code stand for, through scopes, imports and re-exports. It parses only files on the way. */
  references(path: string, options: QueryOptions = {}): Promise<Reference[]> {
    return this.#cache.use((sources) => {
      const { view, modules } = this.#current();
      return new References(modules, {
        text: (each) => (this.#covers(each) ? view.text(each) : ""),
        symbols: (each) => this.#symbols(sources, each, options),
        dependencies: (each) => this.#dependencies(sources, each, options),
        resolve: (from, specifier) => this.#resolve(from, [{ specifier, names: [], line: 1 }])[0],
      }).in(path);
    });
  }

  #covers(path: string): boolean {
    const entry = this.#contents.files().get(path);
    return (
      entry !== undefined && entry.mode !== "link" && entry.size <= MAX_SOURCE_BYTES && resolverFor(path) !== undefined
    );
  }

  #current(): Graph {
    if (this.#graph?.view.files !== this.#contents.files()) {
      this.#graph = { view: new View(this.#contents), resolvers: new Map(), edges: new Map(), modules: new Map() };
    }
    return this.#graph;
  }

  async #source(sources: Sources, path: string, { signal }: QueryOptions): Promise<number | undefined> {
    signal?.throwIfAborted();
    if (!this.#covers(path)) return undefined;
    const known = sources.idOf(path, this.#contents.files().get(path)?.hash ?? "");
    if (known !== undefined) return known;
    // Parsing never waits for anything, so without this Ctrl-C would not be heard until the last file.
    await setImmediate();
    const bytes = this.#contents.read(path);
    return bytes && sources.add(path, hashBytes(bytes), await outlineOf(path, bytes));
  }

  async #symbols(sources: Sources, path: string, options: QueryOptions): Promise<IndexedSymbol[]> {
    const source = await this.#source(sources, path, options);
    return source === undefined ? [] : sources.symbols(source);
  }

  async #dependencies(sources: Sources, path: string, options: QueryOptions): Promise<readonly string[]> {
    const { edges } = this.#current();
    const known = edges.get(path);
    if (known) return known;
    const source = await this.#source(sources, path, options);
    if (source === undefined) return [];
    const found = [...new Set(this.#resolve(path, sources.imports(source)))];
    edges.set(path, found);
    return found;
  }

  #resolve(path: string, imports: readonly SourceImport[]): string[] {
    const { view, resolvers } = this.#current();
    const create = resolverFor(path);
    if (!create) return [];
    const resolve = resolvers.get(create) ?? create(view);
    resolvers.set(create, resolve);
    return resolve(path, imports);
  }
}

/** What has been worked out about one revision. */
interface Graph {
  view: View;
  resolvers: Map<unknown, Resolver>;
  edges: Map<string, readonly string[]>;
  modules: Map<string, Module>;
}

function resolverFor(path: string): ((view: View) => Resolver) | undefined {
  const language = languageOf(path);
  return language && RESOLVERS[language];
}

/** Breadth first from one file, which is itself left out. */
async function spread(start: string, next: (path: string) => Promise<readonly string[]>): Promise<Reached[]> {
  const distances = new Map([[start, 0]]);
  for (const [path, distance] of distances) {
    for (const neighbour of await next(path)) if (!distances.has(neighbour)) distances.set(neighbour, distance + 1);
  }
  return [...distances].slice(1).map(([path, distance]) => ({ path, distance }));
}

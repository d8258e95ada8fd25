import { languageOf, type NameBinding, type NameUse, namesOf, type SourceNames } from "@cape-r/syntax";
import type { IndexedSymbol } from "./source-cache.js";

/** A use of a declaration. */
export interface Reference {
  /** Where it is used. */
  line: number;
  /** The declaration's file. Absent for a member of a value whose class the code does not show. */
  path?: string;
  /** The declaration's full name, or with no `path`, only the member's. */
  name: string;
}

/** What is known of one file, for as long as its revision lasts. */
export interface Module extends SourceNames {
  symbols: Map<string, IndexedSymbol>;
  /** A default export with a name of its own, as in `module.exports = function total() {}`. */
  main?: string;
  /** Those that can hold a use, each before the ones inside it. */
  scopes: { name: string; kind: string; from: number; to: number }[];
}

/** What resolving needs of the index. */
interface Tree {
  text(path: string): string;
  symbols(path: string): Promise<IndexedSymbol[]>;
  dependencies(path: string): Promise<readonly string[]>;
  resolve(from: string, specifier: string): string | undefined;
}

/** A declaration, or with an empty name, a whole module. */
interface Meaning {
  path: string;
  name: string;
}

/** Resolves names as the language would, as far as that can be done without types. */
export class References {
  constructor(
    private readonly modules: Map<string, Module>,
    private readonly tree: Tree,
  ) {}

  async in(path: string): Promise<Reference[]> {
    const { uses, bindings } = await this.module(path);
    if (!bindings) return this.amongDependencies(path, uses);
    const found: Reference[] = [];
    for (const use of uses) found.push(...(await this.along(path, use)));
    return found;
  }

  /** Each step of `a.b.c` is a use. A member that cannot be followed is given by its name, unless it is a library's. */
  private async along(path: string, { chain: [first = "", ...members], line }: NameUse): Promise<Reference[]> {
    const { scopes, symbols, bindings = [] } = await this.module(path);
    const around = scopes.filter(({ from, to }) => from <= line && line <= to).reverse();
    const inner = around.find(({ name, kind }) => kind !== "class" && symbols.has(`${name}.${first}`));
    const owner = around.find(({ kind }) => kind === "method")?.name.replace(/\.?[^.]*$/, "");
    let meaning: Meaning | undefined;
    if (first === "this") meaning = owner ? { path, name: owner } : undefined;
    else if (first) meaning = inner ? { path, name: `${inner.name}.${first}` } : await this.named(path, first);
    if (!meaning && bindings.some(({ name }) => name === first)) return [];

    const found: Reference[] = meaning?.name && first !== "this" ? [{ line, ...meaning }] : [];
    for (const member of members) {
      meaning = meaning && (await this.member(meaning, member));
      if (meaning?.name !== "") found.push({ line, ...(meaning ?? { name: member }) });
    }
    // A CommonJS module is often itself a function.
    const main = meaning?.name === "" ? await this.named(meaning.path, "default") : undefined;
    return main?.name ? [...found, { line, ...main }] : found;
  }

  /** What a name means at the top of a file. */
  private async named(path: string, name: string, seen = new Set<string>()): Promise<Meaning | undefined> {
    const key = JSON.stringify([path, name]);
    if (seen.has(key)) return undefined;
    seen.add(key);
    const { symbols, main, bindings = [] } = await this.module(path);
    for (const binding of bindings.filter((each) => each.name === name)) {
      const meaning = await this.bound(path, binding, seen);
      if (meaning) return meaning;
    }
    if (symbols.has(name)) return { path, name };
    if (name === "default" && main) return { path, name: main };
    for (const binding of bindings.filter((each) => each.name === "*")) {
      const meaning = await this.bound(path, { ...binding, original: name }, seen);
      if (meaning?.name) return meaning;
    }
    const submodule = path.endsWith("__init__.py") ? this.tree.resolve(path, `.${name}`) : undefined;
    return submodule ? { path: submodule, name: "" } : undefined;
  }

  private async bound(from: string, binding: NameBinding, seen: Set<string>): Promise<Meaning | undefined> {
    const { specifier, original } = binding;
    const path = specifier === undefined ? from : this.tree.resolve(from, specifier);
    const meaning = path && original ? await this.named(path, original, seen) : undefined;
    if (meaning) return meaning;
    // The default import of a CommonJS module is the module, and Python imports a module from its folder.
    const isWhole = !original || (original === "default" && specifier !== undefined);
    const inFolder = (): string | undefined =>
      languageOf(from) === "python"
        ? this.tree.resolve(from, `${specifier?.replace(/\w$/, "$&.")}${original}`)
        : undefined;
    const module = isWhole ? path : inFolder();
    return module ? { path: module, name: "" } : undefined;
  }

  private async member({ path, name }: Meaning, member: string): Promise<Meaning | undefined> {
    if (name)
      return (await this.module(path)).symbols.has(`${name}.${member}`)
        ? { path, name: `${name}.${member}` }
        : undefined;
    const own = await this.named(path, member);
    const main = own ? undefined : await this.named(path, "default");
    return own ?? (main?.name ? this.member(main, member) : undefined);
  }

  /** In Go, Java and Rust a name may be any declaration of the file itself, or of those that it depends on. */
  private async amongDependencies(path: string, uses: readonly NameUse[]): Promise<Reference[]> {
    const visible = new Map<string, Meaning[]>();
    for (const file of new Set([path, ...(await this.tree.dependencies(path))])) {
      for (const { name } of await this.tree.symbols(file)) {
        const last = name.slice(name.lastIndexOf(".") + 1);
        visible.set(last, [...(visible.get(last) ?? []), { path: file, name }]);
      }
    }
    return uses.flatMap(({ chain: [name = ""], line }) => (visible.get(name) ?? []).map((each) => ({ line, ...each })));
  }

  private async module(path: string): Promise<Module> {
    const known = this.modules.get(path);
    if (known) return known;
    const [text, symbols] = [this.tree.text(path), await this.tree.symbols(path)];
    const module = {
      ...(await namesOf(path, text)),
      symbols: new Map(symbols.map((symbol) => [symbol.name, symbol])),
      main: symbols.find(({ start }) => /^(?:export default|module\.exports *=)/.test(text.slice(start, start + 20)))
        ?.name,
      scopes: symbols.map(({ name, kind, line, start, end }) => ({
        ...{ name, kind, from: line },
        to: line + text.slice(start, end).split("\n").length - 1,
      })),
    };
    this.modules.set(path, module);
    return module;
  }
}

import type { Options } from "tsup";
import { library } from "../../tsup.base.js";

const main: Options = { ...library, entry: ["src/main.ts"], dts: false, clean: ["!hook/**", "!validate/**"] };

/** The hook reaches these only through the unbundled packages. */
const PARSERS = ["ts-morph", "@vscode/tree-sitter-wasm", "jsonc-parser"];

/** zod's translations are half of it, and none is used. English comes in by another path. */
const withoutLocales: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "without-locales",
  setup: (build) => build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: "export {};" })),
};

/** Most of a hook's time would go on finding and compiling modules, so what an ordinary edit needs is one file. */
const hook: Options = {
  ...library,
  entry: ["src/hook-main.ts"],
  outDir: "dist/hook",
  // An ES module that imports one of Node's own makes it load all of its lazy parts.
  format: "cjs",
  shims: true,
  dts: false,
  sourcemap: false,
  minify: true,
  esbuildPlugins: [withoutLocales],
  // Its paths lead to the packages' sources, of which less has to be kept than of their builds.
  tsconfig: "../../tsconfig.json",
  external: PARSERS,
  noExternal: [new RegExp(`^(?!${PARSERS.join("|")})`)],
};

/** What `validate` does not need, and the parsers, which are loaded late and find their grammars by their own path. */
const UNBUNDLED = /^(?:ts-morph$|@cape-r\/(?!(?:contract-ir|depth-router|edit-ir|validator|workspace)$))/;

/** Loading 280 modules would take `validate` longer than a warm build does, so it has the command again as a bundle. */
const validate: Options = {
  ...library,
  entry: ["src/main.ts"],
  outDir: "dist/validate",
  dts: false,
  sourcemap: false,
  // Some of the bundled libraries are CommonJS.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  esbuildPlugins: [withoutLocales],
  external: [UNBUNDLED],
  noExternal: [new RegExp(`^(?!${UNBUNDLED.source})`)],
};

export default [main, hook, validate];

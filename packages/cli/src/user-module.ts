import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { UsageError } from "./errors.js";

/** Loads a user's router or gate, which is code and runs with the user's own rights. */
export async function defaultExportOf<T>(file: string, what: "router" | "gate"): Promise<Partial<T> | undefined> {
  if (!existsSync(file)) throw new UsageError(`bad-${what}`, `There is no ${what} at ${file}. Check the path.`);
  const loaded = await import(pathToFileURL(resolve(file)).href).catch((error: Error) => {
    const advice = /\.[cm]?ts$/.test(file) ? "If this Node cannot run TypeScript, give a .mjs file." : "Correct it.";
    throw new UsageError(`bad-${what}`, `The ${what} ${file} could not be loaded: ${error.message}. ${advice}`);
  });
  return loaded.default;
}

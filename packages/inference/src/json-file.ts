import { readFile } from "node:fs/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { z } from "zod";
import { damaged } from "./errors.js";

/** Parses JSON text that came with a model, blaming `file` if it does not fit the schema. */
export function parseJson<T>(file: string, text: string, schema: z.ZodType<T>): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw damaged(file, `is not valid JSON (${(error as Error).message})`);
  }
  return checked(file, value, schema);
}

export function checked<T>(file: string, value: unknown, schema: z.ZodType<T>): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw damaged(file, `has a bad or missing ${z.core.toDotPath(issue?.path ?? []) || "value"} (${issue?.message})`);
}

/** A file's text, however an editor saved it, or undefined if there is no such file. */
export async function readText(file: string): Promise<string | undefined> {
  try {
    return legacyHookDecode(await readFile(file));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

export async function readJson<T>(file: string, schema: z.ZodType<T>): Promise<T | undefined> {
  const text = await readText(file);
  return text === undefined ? undefined : parseJson(file, text, schema);
}

import { createHash } from "node:crypto";
import { lexerFor } from "@cape-r/syntax";
import { normalised } from "../source/code.js";

/** Equal for two versions of a file that differ in nothing that could change a test's result. */
export async function fingerprint(path: string, text: string): Promise<string> {
  const code = normalised({ path, lex: await lexerFor(path) }, text);
  return createHash("sha256").update(`${path}\0${code}`).digest("hex").slice(0, 32);
}

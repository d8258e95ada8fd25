import { appendFileSync, existsSync, readFileSync } from "node:fs";
import type { Trial } from "../../packages/executor/src/compare/trial.js";
import type { Audit } from "./audit.js";
import type { Quality } from "./quality.js";

const FORMAT = 1;

export interface Key {
  set: string;
  variant: string;
  mission: string;
}

/** One line of a results file. */
export type Result = Key & Trial & Audit & { reread?: number; quality?: Quality };

export const keyOf = ({ set, variant, mission }: Key): string => JSON.stringify([set, variant, mission]);

/** The results in a file. Of two with one key, the later counts. */
export function readResults(file: string): Result[] {
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
  const results = lines.map((line, index) => {
    const { format, ...result } = JSON.parse(line) as Result & { format: number };
    if (format !== FORMAT) throw new Error(`Line ${index + 1} of ${file} is not in format ${FORMAT}. Use a new file.`);
    return [keyOf(result), result] as const;
  });
  return [...new Map(results).values()];
}

export function appendResult(file: string, result: Result): void {
  appendFileSync(file, `${JSON.stringify({ format: FORMAT, ...result })}\n`);
}

// Finds real bugs in published packages, with no model. See docs/mission-benchmarks.md.
//   npx tsx bench/real-bugs/mine.ts [PACKAGE...] --out found.jsonl [--cap 6] [--quick]
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { Command, InvalidArgumentError } from "commander";
import { pin, versionsOf } from "../repair/releases.js";
import { type Bug, bugsBetween } from "./miner.js";
import { PACKAGES, type Package, packageNamed } from "./packages.js";
import type { Pinned } from "./tree.js";

// A signal would skip the `exit` event, and leave a test that hangs to run for ever.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

/** A line of the output: a bug, or word that a release has no more. */
type Line = Bug | { package: string; exhausted: string };

interface Flags {
  out: string;
  cap: number;
  releases: number;
  quick?: boolean;
}

function toCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

function readLines(file: string): Line[] {
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}

const keyOf = ({ newer, revert }: Bug): string => JSON.stringify([newer.version, revert]);

async function mine(source: Package, { out, cap, releases }: Flags): Promise<void> {
  const earlier = readLines(out).filter((line) => line.package === source.package);
  const found = new Set(earlier.flatMap((line) => ("revert" in line ? [keyOf(line)] : [])));
  const write = (line: Line): void => appendFileSync(out, `${JSON.stringify(line)}\n`);
  const pinned = (version: string): Pinned => ({ version, sha256: pin({ ...source, version }).sha256 });
  const versions = versionsOf(source);

  for (const [index, newer] of versions.slice(0, releases).entries()) {
    const older = versions[index + 1];
    if (!older || found.size >= cap) return;
    if (earlier.some((line) => "exhausted" in line && line.exhausted === newer)) continue;
    console.log(`${source.package} ${older} to ${newer}`);
    for await (const bug of bugsBetween(source, pinned(older), pinned(newer))) {
      if (found.has(keyOf(bug))) continue;
      write(bug);
      console.log(`  ${bug.revert.map(({ path, declaration }) => declaration ?? path).join(", ")}`);
      if (found.add(keyOf(bug)).size >= cap) return;
    }
    write({ package: source.package, exhausted: newer });
  }
}

await new Command("mine")
  .argument("[packages...]", "those to mine, if not all")
  .requiredOption("--out <file>", "add each bug to this file, and go on from what it has")
  .option("--cap <count>", "the most bugs from one package", toCount, 6)
  .option("--releases <count>", "how many of a package's newest releases to look at", toCount, 30)
  .option("--quick", "only one bug, from the first package")
  .action(async (names: string[], flags: Flags) => {
    const sources = names.length > 0 ? names.map(packageNamed) : PACKAGES;
    for (const source of sources.slice(0, flags.quick ? 1 : undefined)) {
      await mine(source, flags.quick ? { ...flags, cap: 1 } : flags).catch((error: Error) => {
        console.error(`Stopped mining ${source.package}: ${error.message}`);
        process.exitCode = 1;
      });
    }
  })
  .parseAsync();

// `npm run check:packages`: what would be published passes publint and are-the-types-wrong, and holds what it should.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { filterProblems } from "@arethetypeswrong/core/problems";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { type Packed, packAll } from "./packages.js";

/** The packages are ES modules only. */
const RESOLUTIONS = ["node16-esm", "bundler"] as const;

async function lintProblems(bytes: Uint8Array<ArrayBuffer>): Promise<string[]> {
  const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, strict: true, level: "error" });
  return messages.map((message) => formatMessage(message, pkg) ?? message.code);
}

async function typeProblems(bytes: Uint8Array): Promise<string[]> {
  const analysis = await checkPackage(createPackageFromTarballData(bytes));
  if (!analysis.types) return ["It has no types."];
  return RESOLUTIONS.flatMap((resolutionKind) => filterProblems(analysis, { resolutionKind })).map((problem) =>
    JSON.stringify(problem),
  );
}

async function problemsOf({ tarball, exports }: Packed): Promise<string[]> {
  const files = execFileSync("tar", ["-tzf", tarball], { encoding: "utf8" }).split("\n");
  const bytes = new Uint8Array(readFileSync(tarball));
  const owed = ["LICENSE", "README.md", ...(exports ? ["dist/index.d.ts"] : [])];
  return [
    ...owed.filter((name) => !files.includes(`package/${name}`)).map((name) => `It lacks ${name}.`),
    ...(await lintProblems(bytes)),
    ...(exports ? await typeProblems(bytes) : []),
  ];
}

const scratch = mkdtempSync(join(tmpdir(), "cape-packages-"));
try {
  for (const packed of packAll(scratch)) {
    const problems = await problemsOf(packed);
    console.log([`${problems.length > 0 ? "FAILED" : "ok    "}  ${packed.name}`, ...problems].join("\n"));
    if (problems.length > 0) process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

// Drafts a contract for each labelled request, and judges it by what it allows. See docs/plain-words.md.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isHidden, scopeRefusal } from "@cape-r/contract-ir";
import { type Draft, draftContract } from "@cape-r/executor";
import { PROJECTS } from "./plain-words/projects.js";
import { REQUESTS, type Request } from "./plain-words/requests.js";
import { writeFiles } from "./repair/case.js";

type Mark = "right" | "asked" | "asked needlessly" | "wrong";

function mistakesIn({ contract }: Draft, { writable, prohibitions = {}, hidden = [], criteria }: Request): string[] {
  const drafted = contract.criteria.map((each) => ("run" in each ? each.run : `keepsApi ${each.keepsApi}`));
  const closed = Object.values(prohibitions).flat();
  return [
    ...writable.filter((path) => scopeRefusal(contract, path)).map((path) => `refuses ${path}`),
    ...closed.filter((path) => !scopeRefusal(contract, path)).map((path) => `allows ${path}`),
    ...hidden.filter((path) => !isHidden(contract, path)).map((path) => `shows ${path}`),
    ...criteria.filter((each) => !drafted.includes(each)).map((each) => `lacks ${each}`),
    ...drafted.filter((each) => !criteria.includes(each)).map((each) => `adds ${each}`),
  ];
}

/** The prohibitions that are neither enforced, nor listed, nor asked about. */
function droppedFrom({ contract, enforced, unenforced, questions }: Draft, { prohibitions = {} }: Request): string[] {
  const told = [...unenforced.map(({ words }) => words), ...questions].join("\n");
  const isHeld = (word: string, paths: string[]): boolean =>
    paths.length > 0
      ? paths.every((path) => scopeRefusal(contract, path))
      : enforced.some(({ words }) => words.includes(word));
  return Object.entries(prohibitions).flatMap(([word, paths]) =>
    isHeld(word, paths) || told.includes(word) ? [] : word,
  );
}

function markOf({ questions }: Draft, { unclear }: Request, mistakes: string[]): Mark {
  if (questions.length > 0) return unclear ? "asked" : "asked needlessly";
  return unclear || mistakes.length > 0 ? "wrong" : "right";
}

const top = mkdtempSync(join(tmpdir(), "cape-words-"));
const counts: Record<Mark, number> = { right: 0, asked: 0, "asked needlessly": 0, wrong: 0 };
let dropped = 0;
try {
  for (const [name, files] of Object.entries(PROJECTS)) writeFiles(join(top, name), files);
  for (const request of REQUESTS) {
    const draft = await draftContract({ root: join(top, request.project), goal: request.goal });
    const mistakes = mistakesIn(draft, request);
    const lost = droppedFrom(draft, request);
    const mark = markOf(draft, request, mistakes);
    counts[mark]++;
    dropped += lost.length;
    console.log(`${mark.padEnd(18)}${JSON.stringify(request.goal)}`);
    for (const line of [...mistakes, ...lost.map((word) => `drops "${word}"`)]) console.log(`${" ".repeat(20)}${line}`);
  }
} finally {
  rmSync(top, { recursive: true });
}
const marks = Object.entries(counts).map(([mark, count]) => `${count} ${mark}`);
console.log(`\nOf ${REQUESTS.length}: ${marks.join(", ")}. Prohibitions dropped silently: ${dropped}.`);
if (dropped > 0 || counts.wrong > REQUESTS.length / 10) process.exitCode = 1;

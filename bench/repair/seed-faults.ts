// Writes faults.json. No model takes part, and the same projects always give the same faults.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withCopy } from "../../packages/executor/src/compare/copy.js";
import { runCommand } from "./audit.js";
import { writeFiles } from "./case.js";
import { FAULTS_FILE, type Fault, FORMAT, TIMEOUT_SECONDS } from "./faults.js";
import { type Mutation, mutate, mutationsOf, OPERATORS } from "./mutations.js";
import { fetchProject, PROJECTS, type Project } from "./projects.js";

const SEED = 1;
const FAULTS_EACH = { report: 5, dev: 3 };

const lot = (mutation: Mutation): string =>
  createHash("sha256")
    .update(JSON.stringify([SEED, mutation]))
    .digest("hex");

/** Whether the mutated file still parses, and the tests then fail without hanging. */
function isCaught(project: Project, mutation: Mutation): Promise<boolean> {
  const { path } = mutation;
  return withCopy(fetchProject(project), async (copy) => {
    writeFiles(copy, { [path]: mutate(readFileSync(join(copy, path), "utf8"), mutation) });
    const parse = path.endsWith(".py") ? `python3 -m py_compile ${path}` : `node --check ${path}`;
    if ((await runCommand(copy, parse, TIMEOUT_SECONDS)).outcome !== "passed") return false;
    return (await runCommand(copy, project.check, TIMEOUT_SECONDS)).outcome === "failed";
  });
}

async function firstCaught(project: Project, operator: keyof typeof OPERATORS): Promise<Fault | undefined> {
  const root = fetchProject(project);
  const drawn = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((path) => project.sources.test(path))
    .flatMap((path) => mutationsOf(path, readFileSync(join(root, path), "utf8"), OPERATORS[operator]))
    .sort((a, b) => (lot(a) < lot(b) ? -1 : 1));
  for (const mutation of drawn) {
    if (await isCaught(project, mutation)) return { project: project.name, operator, ...mutation };
  }
  return undefined;
}

const operators = Object.keys(OPERATORS) as (keyof typeof OPERATORS)[];
const faults: Fault[] = [];
let turn = 0;
for (const project of PROJECTS) {
  const sound = await withCopy(fetchProject(project), (copy) => runCommand(copy, project.check, TIMEOUT_SECONDS));
  if (sound.outcome !== "passed") throw new Error(`The tests of ${project.name} fail as published:\n${sound.output}`);
  // The operators take turns. One that the tests never catch in this project loses its turn.
  const wanted = faults.length + FAULTS_EACH[project.split];
  for (let tried = 0; tried < operators.length && faults.length < wanted; tried++) {
    const fault = await firstCaught(project, operators[turn++ % operators.length] as keyof typeof OPERATORS);
    if (fault) faults.push(fault);
  }
  if (faults.length < wanted) throw new Error(`Too few faults are caught in ${project.name}. Choose another project.`);
  console.log(`Seeded ${project.name}.`);
}
const lines = faults.map((fault) => `    ${JSON.stringify(fault)}`).join(",\n");
writeFileSync(FAULTS_FILE, `{\n  "format": ${FORMAT},\n  "faults": [\n${lines}\n  ]\n}\n`);

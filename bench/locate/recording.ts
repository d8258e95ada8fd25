// Keeps all that costs time for a task: its tree, its failing run and its coverage. Ranking it again then runs nothing.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { parseContract } from "@cape-r/contract-ir";
import { openFabric } from "@cape-r/state-fabric";
import { createValidator } from "@cape-r/validator";
import type { Step } from "../../packages/executor/src/proposer.js";
import type { Entry } from "../repair/case.js";
import { cached } from "../repair/releases.js";
import { type FileFix, fixOf } from "./truth.js";

interface Laid {
  tree: string;
  contract: object;
  fixes: FileFix[];
}

export interface Replay {
  /** Runs the tests anew. */
  again?: boolean;
  /** Withholds coverage, as for a language that has none. */
  untraced?: boolean;
}

/** Lends a task as a mission's first step sees it. */
export async function withStep<T>(
  set: string,
  entry: Entry,
  { again, untraced }: Replay,
  work: (step: Step, fixes: FileFix[]) => Promise<T>,
): Promise<T> {
  const folder = join(
    cached("locate", () => {}),
    basename(set),
    entry.name,
  );
  const runs = join(folder, "runs");
  if (again) rmSync(runs, { recursive: true, force: true });
  mkdirSync(runs, { recursive: true });
  const laid = await kept(join(folder, "task"), () => layOut(entry, folder));
  const [root, contract] = [join(folder, laid.tree), parseContract(laid.contract)];
  const validator = createValidator({ root, contract });
  const fabric = await openFabric(root);
  try {
    const mission = await fabric.startMission({ contract });
    const { evidence } = await kept(join(runs, "baseline"), () => validator.baseline());
    mission.record({ type: "evidence", evidence });
    const coverageByTest: typeof validator.coverageByTest = async (criterion, options) => {
      if (untraced) return undefined;
      const key = createHash("sha256").update(JSON.stringify([criterion, options?.only]));
      return kept(join(runs, key.digest("hex")), () => validator.coverageByTest(criterion, options));
    };
    const step = { mission, validator: { ...validator, coverageByTest }, signal: new AbortController().signal };
    const result = await work(step as unknown as Step, laid.fixes);
    mission.end({ status: "abstained" });
    return result;
  } finally {
    validator.dispose();
    fabric.close();
  }
}

async function layOut(entry: Entry, folder: string): Promise<Laid> {
  const task = await entry.open();
  const tree = join("tree", basename(task.root));
  rmSync(join(folder, tree), { recursive: true, force: true });
  cpSync(task.root, join(folder, tree), { recursive: true, verbatimSymlinks: true });
  return { tree, contract: task.contract, fixes: await fixOf(task) };
}

async function kept<T>(file: string, make: () => Promise<T>): Promise<T> {
  if (!existsSync(file)) writeFileSync(file, serialize(await make()));
  return deserialize(readFileSync(file));
}

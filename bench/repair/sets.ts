import { join, resolve } from "node:path";
import { realBugs } from "../real-bugs/tasks.js";
import type { Entry } from "./case.js";
import { seededFaults } from "./faults.js";
import { missionsIn } from "./folders.js";
import { type Form, humanEvalFix, type Split } from "./humanevalfix.js";

interface Choice {
  data?: string;
  split: Split;
}

const problems =
  (form: Form) =>
  ({ data, split }: Choice): Entry[] => {
    if (!data) throw new Error("Give --data, a folder with HumanEvalFix's js.jsonl and python.jsonl.");
    return humanEvalFix(data, split, form);
  };

export const SETS: Record<string, (choice: Choice) => Entry[] | Promise<Entry[]>> = {
  shipped: () => missionsIn(join(import.meta.dirname, "../missions")),
  humanevalfix: problems("full"),
  "humanevalfix-stripped": problems("stripped"),
  "humanevalfix-examples": problems("examples"),
  "real-bugs": () => realBugs("report"),
  "real-bugs-dev": () => realBugs("dev"),
  "real-bugs-more": () => realBugs("dev", "more-tasks.json"),
  faults: () => seededFaults("report"),
  "faults-dev": () => seededFaults("dev"),
  features: () => missionsIn(join(import.meta.dirname, "features")),
  "features-dev": () => missionsIn(join(import.meta.dirname, "features-dev")),
};

/** The missions of a named set, or of a folder. */
export async function openSet(set: string, choice: Choice): Promise<Entry[]> {
  return SETS[set]?.(choice) ?? missionsIn(resolve(set));
}

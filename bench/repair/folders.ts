import { execFileSync } from "node:child_process";
import { readMissionSet } from "@cape-r/executor";
import type { Entry } from "./case.js";

/** A mission set on disk. Beside each repository, out of the model's sight, lies a patch that solves it. */
export async function missionsIn(folder: string): Promise<Entry[]> {
  return (await readMissionSet(folder)).map((mission) => {
    const solve = (cwd: string): void => void execFileSync("git", ["apply", `${mission.root}.patch`], { cwd });
    return { name: mission.name, open: async () => ({ ...mission, solve }) };
  });
}

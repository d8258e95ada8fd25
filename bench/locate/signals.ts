// The weights that some tasks give the signals, and what is lost without each.
import { gatherClues } from "../../packages/executor/src/locate/clues.js";
import { survey } from "../../packages/executor/src/locate/find.js";
import { printHeading, printRow } from "../model/measure.js";
import type { Entry } from "../repair/case.js";
import { type Contest, fit, heldOut } from "./fit.js";
import { type Replay, withStep } from "./recording.js";
import { isChanged } from "./truth.js";

export async function printSignals(tasks: readonly { set: string; entry: Entry }[], replay: Replay): Promise<void> {
  const [places, lines]: [Contest[], Contest[]] = [[], []];
  for (const { set, entry } of tasks) {
    // A package's tasks share code, so they are held out together. So are the tasks of a set of small repositories.
    const group = /^(?:real-bugs|faults)/.test(set) ? entry.name.replace(/-\d+$/, "") : "small";
    await withStep(set, entry, replay, async (step, fixes) => {
      const { observed, missing } = await survey(step, await gatherClues(step.mission, step.validator.writable));
      if (missing.length > 0) return;
      const rivals = observed.map(({ place: { target, role }, signals, lines: own }) => {
        const { spots = [], declarations = [] } = fixes.find(({ path }) => path === target.file.path) ?? {};
        // A function is ranked by its own lines, so it has no credit for a change to one inside it.
        const right =
          role === "value" ? isChanged(target, fixes) : declarations.includes(role === "loose" ? "" : target.name);
        const choices = own.map((each) => ({ signals: { ...each.signals }, right: spots.flat().includes(each.line) }));
        return { signals: { ...signals }, right, choices };
      });
      places.push({ group, choices: rivals });
      const changed = rivals.find(({ right, choices }) => right && choices.some((line) => line.right));
      if (changed) lines.push({ group, choices: changed.choices });
    });
  }
  printTable("places", places);
  printTable("lines", lines);
}

function printTable(what: string, contests: readonly Contest[]): void {
  const names = Object.keys(contests[0]?.choices[0]?.signals ?? {});
  const weights = fit(contests, names);
  printHeading(`${what} of ${contests.length} tasks, without`, "weight", "first", "in 3", "log-likelihood");
  for (const left of ["nothing", ...names]) {
    const results = heldOut(
      contests,
      names.filter((name) => name !== left),
    );
    const within = (bound: number): string => String(results.filter(({ rank }) => rank <= bound).length);
    const likelihood = results.reduce((sum, { chance }) => sum + (chance > 0 ? Math.log(chance) : 0), 0);
    printRow(left, weights[left] ?? "", within(1), within(3), likelihood);
  }
}

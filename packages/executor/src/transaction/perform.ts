import { isDeepStrictEqual } from "node:util";
import { type Action, allowsAction } from "@cape-r/contract-ir";
import type { Proposal } from "../proposer.js";
import type { Context } from "./context.js";
import { isGuardOnly, stillMissing } from "./ending.js";
import { found, type Outcome, refused } from "./outcome.js";
import { read } from "./read.js";
import { REPEAT } from "./repair.js";
import { search } from "./search.js";

/** About 200 lines of code. */
const ROOM = 8000;

/** Checks an action that leaves the revision as it is, whatever a grammar let through, and carries it out. */
export async function perform(
  context: Context,
  action: Exclude<Action, { kind: "EDIT" }>,
  { room = ROOM, again }: Proposal,
): Promise<Outcome> {
  const { mission, allowance } = context;
  const { state } = mission;
  if (!allowsAction(state.contract, action.kind))
    return refused("forbidden-action", `The contract forbids ${action.kind}.`);
  const wasDone = allowance.history.some(
    (each) => each.revision === state.revision && isDeepStrictEqual(plain(each.action), plain(action)),
  );
  if (wasDone && !again && action.kind !== "FINAL")
    return refused(REPEAT, "That was done already. Choose another action.");

  switch (action.kind) {
    case "READ":
      return read(mission, action, room);
    case "SEARCH":
      return search(mission, action, room, allowance.signal);
    case "TOOL":
      return runTool(context, action.tool, room);
    case "QUERY":
      return { ok: true, also: [{ type: "question", question: action.question }] };
    case "STATE_UPDATE": {
      // Where the criteria can prove the work, the model's own plans do not stand in their way.
      const tasks = (action.tasks ?? []).map((task) => ({ ...task, blocking: isGuardOnly(state) }));
      const notes = action.note ? [{ type: "note", text: action.note } as const] : [];
      return { ok: true, also: [...tasks.map((task) => ({ type: "task", task }) as const), ...notes] };
    }
    case "FINAL": {
      const [missing] = stillMissing(state);
      if (missing) return refused(missing.kind, missing.message);
      return state.changes.length > 0 ? { ok: true } : refused("no-change", "Nothing has been changed yet.");
    }
    case "ABSTAIN":
      return { ok: true };
  }
}

/** The record keeps no field that is undefined. */
function plain(action: Action): object {
  return Object.fromEntries(Object.entries(action).filter(([, value]) => value !== undefined));
}

async function runTool({ mission, validator, allowance }: Context, name: string, room: number): Promise<Outcome> {
  const { tools, criteria } = mission.state.contract;
  const names = [...Object.keys(tools), ...criteria.map(({ id }) => id)];
  if (!names.includes(name)) return refused("forbidden-action", `The contract's tools are: ${names.join(", ")}.`);
  const options = { over: mission.changes(), signal: allowance.signal };
  const { outcome, summary, output, exitCode } = await validator.runTool(name, options);
  // A failure's summary says most in the least room. The output has the rest, if it all fits.
  const whole = `${summary}\n\n${output.trim()}`;
  const told = outcome === "passed" ? output.slice(-room).trim() || summary : whole.length <= room ? whole : summary;
  return { ...found(told.slice(0, room)), also: [{ type: "tool", name, output, exitCode }] };
}

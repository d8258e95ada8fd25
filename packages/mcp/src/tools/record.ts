import { z } from "zod";
import { McpRefusal } from "../errors.js";
import { contract, missionId, receipt } from "../schemas.js";
import { tool } from "../tool.js";

const RECENT = 10;

const summary = z.looseObject({
  id: missionId,
  kind: z.enum(["mission", "apply"]),
  status: z.string(),
  goal: z.string(),
  tree: z.enum(["unwritten", "written", "undone"]),
  files: z.array(z.string()),
  question: z.string().optional(),
  receipt,
});

export const status = tool({
  title: "Get the status",
  description:
    "Shows the root, the operator's contract (the ceiling, with the commands that may run), and recent missions and applied edits, newest first.",
  input: z.strictObject({ id: missionId.optional().describe("Shows this one alone.") }),
  output: z.looseObject({ root: z.string(), ceiling: contract, missions: z.array(summary) }),
  annotations: { readOnlyHint: true },
  async run({ id }, { session, signal }) {
    const missions = await session.withRecord(signal, (fabric) => {
      const found = id === undefined ? fabric.history({ limit: RECENT }) : [session.mission(fabric, id)];
      return found
        .map((each) => fabric.mission(each.id))
        .filter(({ state }) => session.admits(state))
        .map((mission) => ({ ...fabric.status(mission.id), receipt: mission.receiptFile }));
    });
    if (id !== undefined && !missions) throw new McpRefusal("no-mission", `There is no mission ${id}.`);
    return { root: session.root, ceiling: session.ceiling, missions: missions ?? [] };
  },
});

export const undo = tool({
  title: "Undo a change",
  description: "Takes back a mission or an applied edit, all files or none. It fails if one of them has changed since.",
  input: z.strictObject({ id: missionId.optional().describe("By default, the last change that is in the tree.") }),
  output: z.looseObject({ id: missionId, files: z.array(z.string()) }),
  annotations: { destructiveHint: true },
  async run(args, { session, signal }) {
    const undone = await session.withRecord(signal, (fabric) => {
      // It is named before it is checked, so that another process's change cannot take its place.
      const id = args.id ?? fabric.lastWritten()?.id;
      return id === undefined ? undefined : fabric.undo({ id: session.mission(fabric, id).id, signal });
    });
    if (!undone) throw new McpRefusal("nothing-to-undo", "No recorded change is in the tree.");
    return { id: undone.id, files: undone.state.changes.map(({ path }) => path) };
  },
});

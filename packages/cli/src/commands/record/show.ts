import type { LoggedEvent, MissionSummary } from "@cape-r/state-fabric";
import { showCosts } from "../../show-result.js";
import { oneLine, paint, plain, plainName } from "../../terminal.js";

const MAX_FILES = 20;
const TREE = { unwritten: "not written", written: "written to the tree", undone: "undone" };

/** The `status` command's view of one mission. */
export function showStatus(mission: MissionSummary): string {
  const { id, kind, status, files, usage } = mission;
  const more = files.length > MAX_FILES ? [`and ${files.length - MAX_FILES} more`] : [];
  const tokens = `${usage.promptTokens} prompt tokens (${usage.cachedTokens} cached), ${usage.outputTokens} output tokens`;
  const rows = {
    goal: oneLine(mission.goal),
    reason: mission.reason,
    question: mission.question,
    revision: mission.revision && [...new Set([mission.baseRevision, mission.revision])].map(short).join(" -> "),
    changes:
      files.length > 0
        ? `${[...files.slice(0, MAX_FILES).map(plainName), ...more].join(", ")} (${TREE[mission.tree]})`
        : "none",
    criteria: mission.criteria.map(({ id, outcome }) => `${id} ${outcome}`).join(", "),
    tasks: mission.openTasks.join("; "),
    spent:
      kind === "mission" &&
      `${count(mission.transactions, "transaction")}, ${Math.round(mission.elapsedMs / 1000)} s, ${tokens}`,
    models: (usage.models?.length ?? 0) > 1 && showCosts(usage).join(`\n${" ".repeat(12)}`),
  };
  const lines = Object.entries(rows).flatMap(([name, value]) => (value ? `  ${name.padEnd(9)} ${plain(value)}` : []));
  return [
    paint("bold", `${kind === "apply" ? "Apply" : "Mission"} ${id}: ${status}`),
    ...lines,
    ...nextStep(mission),
  ].join("\n");
}

function nextStep({ id, status, question, tree, files }: MissionSummary): string[] {
  if (status === "waiting" && question) return [`Reply with \`cape-r answer "..." --id ${id}\`.`];
  if (status === "waiting" || status === "interrupted") return [`Run \`cape-r resume ${id}\` to go on.`];
  const isOnOffer = status === "unproven" && tree === "unwritten" && files.length > 0;
  return isOnOffer ? [`To keep the change, run \`cape-r diff ${id} | git apply\`.`] : [];
}

/** One line of the list of missions. */
export function showMission({ id, kind, status, tree, startedAt, files, goal }: MissionSummary): string {
  const state = tree === "undone" ? tree : status;
  const columns = [id.padStart(4), startedAt.replace(/\.\d+/, ""), kind.padEnd(7), state.padEnd(11)];
  return plain([...columns, count(files.length, "file").padEnd(8), oneLine(goal)].join("  "));
}

/** One line of a mission's log. */
export function showEvent(event: LoggedEvent): string {
  const columns = [
    String(event.seq).padStart(4),
    event.at.slice(11, 19),
    event.type.padEnd(11),
    oneLine(detailOf(event)),
  ];
  return plain(columns.join("  ").trimEnd());
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

function detailOf(event: LoggedEvent): string {
  switch (event.type) {
    case "started":
      return event.contract.goal;
    case "amended":
      return `contract version ${event.contract.version}`;
    case "rebased":
      return `the tree is now ${short(event.base.revision)}`;
    case "evidence":
      return event.evidence.map((item) => `${item.criterion} ${item.outcome} on ${short(item.revision)}`).join(", ");
    case "transaction": {
      const why = event.reasons?.map(({ code, message }) => `${code}: ${message}`).join(" ") ?? "";
      return [event.action.kind, event.level, event.strategy ?? event.proposer, event.ok ? "accepted" : "rejected", why]
        .filter(Boolean)
        .join(" ");
    }
    case "committed":
      return event.changes.map((change) => plainName(change.path)).join(", ");
    case "task":
      return `${event.task.status}: ${event.task.title}`;
    case "note":
      return event.text;
    case "tool":
      return `${event.name}: ${event.output}`;
    case "question":
      return event.question;
    case "answer":
      return event.answer;
    case "usage":
      return `${event.usage.promptTokens ?? 0} prompt tokens, ${event.usage.outputTokens ?? 0} output tokens${event.model ? ` of ${event.model}` : ""}`;
    case "custom":
      return event.data === undefined ? event.name : `${event.name}: ${JSON.stringify(event.data)}`;
    case "resumed":
      return "";
    case "write-began":
      return event.undo ? "undo" : "";
    case "write-ended":
      return event.landed ? "done" : `not done: ${event.reason ?? ""}`;
    case "ended":
      return [event.status, event.reason].filter(Boolean).join(": ");
  }
}

function short(revision: string): string {
  return revision.slice(0, 12);
}

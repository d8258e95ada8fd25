import type { Action } from "@cape-r/contract-ir";

/** An action as the model chooses it. An EDIT names only its target: its code is written in a second step. */
export type Choice = Exclude<Action, { kind: "EDIT" }> | { kind: "EDIT"; target?: string };

const LINE = /^[\s`*>-]*(READ|SEARCH|EDIT|TOOL|QUERY|STATE_UPDATE|FINAL|ABSTAIN)\b[`*:]*[ \t]*(.*)$/m;

/** Reads the line in which a model chose an action. Under the menu's grammar every reply is one. */
export function parseChoice(reply: string): Choice | undefined {
  const [, kind, rest = ""] = LINE.exec(reply) ?? [];
  const text = rest.trim();
  const name = text.replace(/^`+|`+$/g, "");
  if (kind === "EDIT") return { kind, target: name || undefined };
  if (kind === "FINAL") return { kind, ...(text && { summary: text }) };
  if (!name) return undefined;
  switch (kind) {
    case "READ": {
      const [place = "", symbol] = name.split(" # ");
      const [, path = place, line] = /^(.+):(\d+)(?:-\d+)?$/.exec(place) ?? [];
      return { kind, path, ...(symbol ? { symbol } : line && { line: Math.max(1, Number(line)) }) };
    }
    case "SEARCH":
      return { kind, query: name.replace(/^"(.+)"$/, "$1") };
    case "TOOL":
      return { kind, tool: name };
    case "QUERY":
      return { kind, question: text };
    case "ABSTAIN":
      return { kind, reason: text };
    case "STATE_UPDATE": {
      const [, verb = "note", title = text] = /^(note|todo|done) (.+)/.exec(text) ?? [];
      if (verb === "note") return { kind, note: title };
      return { kind, tasks: [{ id: title, title, status: verb === "todo" ? "open" : "done", blocking: true }] };
    }
    default:
      return undefined;
  }
}

/** The line that chooses an action. */
export function lineOf(choice: Choice): string {
  return `${choice.kind} ${argumentOf(choice)}`.trim();
}

function argumentOf(choice: Choice): string {
  switch (choice.kind) {
    case "READ":
      return choice.path + (choice.symbol ? ` # ${choice.symbol}` : choice.line ? `:${choice.line}` : "");
    case "SEARCH":
      return choice.query;
    case "EDIT":
      return choice.target ?? "";
    case "TOOL":
      return choice.tool;
    case "QUERY":
      return choice.question;
    case "STATE_UPDATE": {
      const [task] = choice.tasks ?? [];
      return task ? `${task.status === "open" ? "todo" : "done"} ${task.title}` : `note ${choice.note}`;
    }
    case "FINAL":
      return choice.summary ?? "";
    case "ABSTAIN":
      return choice.reason;
  }
}

import type { Action, Evidence } from "@cape-r/contract-ir";
import type { LoggedEvent, Transaction, Usage } from "@cape-r/state-fabric";
import { pathsIn, showDiff } from "./diff.js";
import { showCheck } from "./evidence.js";
import { amount, badge, count, facts, modelName, shortHash } from "./figures.js";
import { type Content, type Html, html } from "./html.js";

/** What the timeline shows of one event. */
export interface Step {
  kind: string;
  subject: Content;
  verdict?: Html;
  /** What opens beneath its row. */
  detail?: Content;
  isOpen?: boolean;
  checks?: readonly Evidence[] | undefined;
}

/** `undefined` for an event that is bookkeeping, or that a later version of the record added. */
export function stepOf(event: LoggedEvent): Step | undefined {
  switch (event.type) {
    case "transaction":
      return transactionStep(event);
    case "evidence": {
      const failing = event.evidence.filter(({ outcome }) => outcome !== "passed").length;
      const revision = event.evidence[0]?.revision;
      return {
        kind: "Check",
        subject: html`the criteria${revision && html` on ${shortHash(revision)}`}`,
        verdict: failing > 0 ? badge("bad", `${failing} failing`) : badge("good", "passing"),
        detail: event.evidence.map(showCheck),
        checks: event.evidence,
      };
    }
    case "tool":
      return { kind: "Tool", subject: event.name, detail: html`<pre>${event.output}</pre>` };
    case "task":
      return { kind: "Task", subject: event.task.title, verdict: badge("plain", event.task.status) };
    case "note":
      return said("Note", event.text);
    case "question":
      return said("Question", event.question);
    case "answer":
      return said("Answer", event.answer);
    case "custom":
      return customStep(event);
    case "amended":
      return { kind: "Amend", subject: `the contract is now version ${event.contract.version}` };
    case "rebased":
      return { kind: "Refresh", subject: html`the tree is now ${shortHash(event.base.revision)}` };
    case "resumed":
      return { kind: "Resume", subject: "from the record" };
    case "usage":
      return { kind: "Model", subject: "calls that led to no transaction", detail: showWorkings(event) };
    case "write-began":
      return { kind: event.undo ? "Undo" : "Write", subject: event.undo ? "in the tree" : "to the tree" };
    case "write-ended":
      return event.landed ? undefined : { ...said("Write", event.reason ?? ""), verdict: badge("bad", "not done") };
    default:
      return undefined;
  }
}

/** The words of a model that leads, if that is what the event holds. They belong to the step that follows. */
export function replyIn(event: LoggedEvent): string | undefined {
  return event.type === "custom" && event.name === "agent.reply" ? String(Object(event.data).text ?? "") : undefined;
}

/** The reference executor's events are put in words. Any other is shown as it was recorded. */
function customStep({ name, data }: { name: string; data?: unknown }): Step | undefined {
  const { reason, suited, sections, text, drafts, kept } = Object(data) as Record<string, unknown>;
  // A rung is recorded again once its limits are known, which is no news.
  if (name === "ladder.rung") return typeof reason === "string" && !suited ? said("Handover", reason) : undefined;
  if (name === "agent.brief" && Array.isArray(sections))
    return { kind: "Brief", subject: "what the model is told", detail: showValue(sections.join("\n\n")) };
  if (name === "screened") return said("Screening", `${kept} of ${drafts} drafts were kept.`);
  if (name === "agent.notice" && typeof text === "string") return said("Notice", text);
  return { kind: "Event", subject: name, detail: data === undefined ? undefined : showValue(data) };
}

function said(kind: string, text: string): Step {
  return { kind, subject: text, detail: html`<p>${text}</p>` };
}

function transactionStep(transaction: Transaction): Step {
  const { action, ok, diff, reasons = [], evidence = [], result } = transaction;
  const isEdit = action.kind === "EDIT";
  const subject = subjectOf(action, diff);
  return {
    kind: action.kind,
    subject: ["READ", "EDIT", "TOOL", "SEARCH"].includes(action.kind) ? html`<code>${subject}</code>` : subject,
    verdict: ok ? badge(isEdit ? "good" : "plain", isEdit ? "committed" : "accepted") : badge("bad", "rejected"),
    isOpen: isEdit && Boolean(diff) && reasons[0]?.code !== "repeat",
    checks: evidence,
    detail: [
      diff ? showDiff(diff) : isEdit ? showValue(action.edit) : subject && html`<p>${subject}</p>`,
      reasons.map(({ code, message }) => html`<p class="reason"><code>${code}</code> ${message}</p>`),
      result && html`<pre>${result}</pre>`,
      evidence.map(showCheck),
      showWorkings(transaction),
    ],
  };
}

function subjectOf(action: Action, diff = ""): string {
  switch (action.kind) {
    case "READ":
      return action.symbol ? `${action.symbol} in ${action.path}` : action.path;
    case "SEARCH":
      return action.path ? `${action.query} in ${action.path}` : action.query;
    case "EDIT":
      return [...new Set(placesOf(action.edit) ?? pathsIn(diff))].join(", ");
    case "TOOL":
      return action.tool;
    case "QUERY":
      return action.question;
    case "STATE_UPDATE":
      return [action.note ?? [], action.tasks?.map(({ title, status }) => `${title} (${status})`) ?? []]
        .flat()
        .join("; ");
    case "FINAL":
      return action.summary ?? "";
    case "ABSTAIN":
      return action.reason;
  }
}

/** An edit is in any format, and may have been rejected for being in none. Only an EditIR names its symbols. */
function placesOf(edit: unknown): string[] | undefined {
  const { ops } = Object(edit) as { ops?: unknown };
  if (!Array.isArray(ops)) return undefined;
  const joined = (parts: unknown[], word: string): string =>
    parts.filter((part) => typeof part === "string").join(word);
  return ops.map((op) => joined([joined([op?.symbol, op?.path], " in "), op?.to], " to "));
}

/** What has no form that the report knows, such as an edit that never came to a diff, is shown as it was recorded. */
function showValue(value: unknown): Html {
  return html`<pre>${typeof value === "string" ? value : JSON.stringify(value, null, 2)}</pre>`;
}

/** Why the step went as deep as it did, and what it cost. */
function showWorkings({ routing = [], usage = {}, proposer, model, strategy, attempt }: Partial<Transaction>): Content {
  const { promptTokens = 0, cachedTokens = 0, outputTokens = 0, layersRead, layersWritten } = usage;
  if (routing.length + promptTokens === 0 && !strategy && !proposer) return undefined;
  const layers = (total: number | undefined, tokens: number): string =>
    total && tokens > 0 ? `, through ${amount(total / tokens)} layers on average` : "";
  const routes = routing.map(
    ({ router, level, scratch, reason, features, ...run }) => html`
      <p><b>${level}</b> ${reason} <span class="quiet">(${router}, scratch budget ${amount(scratch)}${showLayers(run)})</span></p>
      <p class="features">${Object.entries(features).map(([name, value]) => `${name}=${JSON.stringify(value)} `)}</p>`,
  );
  const how = [strategy ?? proposer, attempt ? `repair ${attempt}` : "", routing.at(-1)?.reason]
    .filter(Boolean)
    .join(" · ");
  return html`
    <details class="workings">
      <summary>Routing and cost <span class="quiet">${how}</span></summary>
      ${facts({
        Proposer: proposer,
        Model: model && modelName(model),
        Routing: routes,
        Read: `${count(promptTokens - cachedTokens, "token")}${layers(layersRead, promptTokens - cachedTokens)}`,
        Cached: count(cachedTokens, "token"),
        Written: `${count(outputTokens, "token")}${layers(layersWritten, outputTokens)}`,
      })}
    </details>`;
}

function showLayers({ layersRead = 0, layersWritten = 0 }: Partial<Usage>): string {
  if (layersRead + layersWritten === 0) return "";
  return `, layers over all tokens: ${amount(layersRead)} read and ${amount(layersWritten)} written`;
}

import type { LoggedEvent, Transaction, Usage } from "@cape-r/state-fabric";
import { amount, duration, percent } from "./figures.js";
import { type Content, type Html, html } from "./html.js";
import { replyIn, type Step, stepOf } from "./steps.js";

/** How many of a model's four quarters each level runs. */
const QUARTERS = new Map([
  ["L0", 2],
  ["L1", 3],
  ["L2", 4],
]);

/** Where a step lies in the mission's working time. */
interface Span {
  startMs: number;
  spentMs: number;
  totalMs: number;
}

/** Each step as a row, in the order in which it happened. Transactions are numbered. */
export function showTimeline(events: readonly LoggedEvent[]): Html {
  const totalMs = events.reduce((sum, { spentMs }) => sum + spentMs, 0);
  const shown: { step: Step; event: LoggedEvent; span: Span }[] = [];
  let startMs = 0;
  let replies: { text: string; spentMs: number }[] = [];
  for (const event of events) {
    const text = replyIn(event);
    if (text !== undefined) {
      replies.push({ text, spentMs: event.spentMs });
      continue;
    }
    const step = stepOf(event);
    if (step) {
      const spentMs = replies.reduce((sum, reply) => sum + reply.spentMs, 0);
      shown.push({ step: withReplies(step, replies), event, span: { startMs, spentMs, totalMs } });
      startMs += spentMs;
      replies = [];
    }
    // Bookkeeping, such as the end of a write, is part of the step before it.
    const last = shown.at(-1);
    if (last) last.span.spentMs += event.spentMs;
    startMs += event.spentMs;
  }
  let transactions = 0;
  const rows = shown.map(({ step, event, span }) =>
    showRow(step, event, event.type === "transaction" && ++transactions, span),
  );
  return html`
    <section id="timeline">
      <h2>Timeline <small class="legend"><i class="model"></i>model <i class="checks"></i>checks <i></i>other</small></h2>
      <div class="card">
        <div class="row heading" aria-hidden="true">
          <span></span><span>Step</span><span>Verdict</span>
          <span>Depth</span><span>Scratch</span><span>Cached</span><span>Time</span>
        </div>
        <ol>${rows}</ol>
      </div>
    </section>`;
}

function withReplies(step: Step, replies: readonly { text: string }[]): Step {
  const words = replies
    .filter(({ text }) => text.trim())
    .map(
      ({ text }) => html`<details class="workings"><summary>The model's reply</summary><pre>${text}</pre></details>`,
    );
  return words.length > 0 ? { ...step, detail: [step.detail, words] } : step;
}

function showRow(step: Step, event: LoggedEvent, number: number | false, span: Span): Html {
  const { level, routing, usage = {} }: Partial<Transaction> = "usage" in event || "action" in event ? event : {};
  const cells = html`
    <span class="number">${number}</span>
    <span class="step"><b>${step.kind}</b> ${step.subject}</span>
    <span class="verdict">${step.verdict}</span>
    ${cell("depth", showDepth(level ?? routing?.at(-1)?.level))}
    ${cell("scratch", number !== false && showScratch(usage, routing))}
    ${cell("cached", showCache(usage))}
    ${cell("time", showTime(span, usage.modelMs ?? 0, step))}`;
  const row =
    step.detail === undefined
      ? html`<div class="row">${cells}</div>`
      : html`<details${step.isOpen && " open"}><summary class="row">${cells}</summary><div class="detail">${step.detail}</div></details>`;
  return number === false
    ? html`<li>${row}</li>`
    : html`<li class="transaction" id="transaction-${number}">${row}</li>`;
}

function cell(name: string, content: Content): Html {
  return html`<span class="cell ${name}" data-name="${name}">${content}</span>`;
}

function showDepth(level: string | undefined): Content {
  if (level === undefined) return undefined;
  const quarters = QUARTERS.get(level) ?? 0;
  const steps = [1, 2, 3, 4].map((quarter) => (quarter <= quarters ? html`<i class="on"></i>` : html`<i></i>`));
  return html`<span class="stairs">${steps}</span>${level}`;
}

function showScratch({ scratchTokens = 0 }: Partial<Usage>, routing: Transaction["routing"] = []): Content {
  // Choosing an action spends none of its budget, and the steps before the last gave no edit.
  const budget =
    routing.findLast(({ features }) => !("phase" in features && features.phase === "choose"))?.scratch ?? 0;
  if (budget + scratchTokens === 0) return html`<span class="quiet">none</span>`;
  return html`<span>${amount(scratchTokens)}${budget > 0 && html` <span class="quiet">of ${amount(budget)}</span>`}</span>`;
}

function showCache({ promptTokens = 0, cachedTokens = 0 }: Partial<Usage>): Content {
  if (promptTokens === 0) return undefined;
  const share = percent(cachedTokens, promptTokens);
  const title = `${amount(cachedTokens)} of ${amount(promptTokens)} prompt tokens`;
  return html`<span class="meter" title="${title}"><i style="width:${share}%"></i></span>${Math.round(share)}%`;
}

function showTime({ startMs, spentMs, totalMs }: Span, modelMs: number, { checks = [] }: Step): Html {
  const checksMs = checks.reduce((sum, { durationMs }) => sum + durationMs, 0);
  const title = `model ${duration(modelMs)}, checks ${duration(checksMs)}`;
  return html`
    <span class="track" title="${title}">
      <span style="left:${percent(startMs, totalMs)}%;width:${percent(spentMs, totalMs)}%">
        <i class="model" style="width:${percent(modelMs, spentMs)}%"></i>
        <i class="checks" style="width:${percent(checksMs, spentMs)}%"></i>
      </span>
    </span>
    <span>${duration(spentMs)}</span>`;
}

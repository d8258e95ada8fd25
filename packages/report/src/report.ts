import type { Mission, MissionState } from "@cape-r/state-fabric";
import { showContract } from "./contract.js";
import { amount, badge, count, duration, modelName, percent, type Tone } from "./figures.js";
import { type Content, Html, html } from "./html.js";
import { showProof } from "./proof.js";
import { STYLE } from "./style.js";
import { showTimeline } from "./timeline.js";

// Every value is escaped. Should one ever not be, the browser will still run nothing and fetch nothing.
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

const LONG_GOAL = 160;

const TONES: Record<MissionState["status"], Tone> = {
  complete: "good",
  unproven: "warn",
  waiting: "warn",
  failed: "bad",
  abstained: "plain",
  running: "plain",
};

const TREE = { written: "written to the tree", unwritten: "nothing written", undone: "written, then undone" };

/** A mission or an apply, ended or not, as one HTML page that needs no script, no network and no other file. */
export function renderReport(mission: Pick<Mission, "state" | "events">): string {
  const { state } = mission;
  const name = `${state.kind === "apply" ? "Apply" : "Mission"} ${state.id}`;
  // Another process may be adding to the log, and the page is about one moment.
  const events = mission.events().slice(0, state.events);
  const page = html`
    <!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${POLICY}">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${name}: ${state.contract.goal.slice(0, LONG_GOAL)}</title>
        <style>${new Html(STYLE)}</style>
      </head>
      <body>
        <main>${showHeader(name, state)}${showContract(state)}${showTimeline(events)}${showProof(state)}</main>
      </body>
    </html>`;
  return `${page.markup}\n`;
}

function showHeader(name: string, state: MissionState): Html {
  const { status, reason, contract, startedAt, tree, settings, usage } = state;
  const { model } = Object(settings) as { model?: unknown };
  const models = usage.models?.map(({ name }) => name) ?? (typeof model === "string" ? [model] : []);
  const about = [name, `${startedAt.slice(0, 16).replace("T", " ")} UTC`, models.map(modelName).join(", then ")];
  return html`
    <header>
      <p class="about"><b>CAPE-R</b> ${about.filter(Boolean).join(" · ")}</p>
      <h1 class="${contract.goal.length > LONG_GOAL && "long"}">${contract.goal}</h1>
      <p class="ending">
        ${badge(TONES[status], status === "running" ? "not ended" : status)} ${TREE[tree]}
      </p>
      ${reason && html`<p class="why">${reason}</p>`}
      ${state.kind === "mission" && [showTotals(state), showShares(state)]}
    </header>`;
}

function showTotals({ transactions, elapsedMs, usage }: MissionState): Html {
  const { modelMs, promptTokens, cachedTokens, outputTokens, scratchTokens = 0 } = usage;
  const rejected = transactions.filter(({ ok }) => !ok).length;
  const totals = [
    ["Transactions", amount(transactions.length), `${amount(rejected)} rejected`],
    ["Working time", duration(elapsedMs), `${duration(modelMs)} in the model`],
    ["Tokens read", amount(promptTokens), `${Math.round(percent(cachedTokens, promptTokens))}% from the cache`],
    ["Tokens written", amount(outputTokens), `${amount(scratchTokens)} as scratch`],
  ];
  const tiles = totals.map(([name, value, part]) => html`<div><dt>${name}</dt><dd><b>${value}</b> ${part}</dd></div>`);
  return html`<dl class="totals card">${tiles}</dl>`;
}

/** What each model spent, if there were several. */
function showShares({ usage: { models = [] } }: MissionState): Content {
  const shares = models.map(
    ({ name, modelMs, promptTokens, cachedTokens, outputTokens }) => html`
      <p><b>${modelName(name)}</b> read ${count(promptTokens, "token")} (${amount(cachedTokens)} cached) and wrote ${amount(outputTokens)}, in ${duration(modelMs)}</p>`,
  );
  return models.length > 1 && html`<div class="shares card padded">${shares}</div>`;
}

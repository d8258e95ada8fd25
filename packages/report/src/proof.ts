import { warningsIn } from "@cape-r/contract-ir";
import { currentEvidence, type MissionState } from "@cape-r/state-fabric";
import { showDiff } from "./diff.js";
import { showCheck, showOutcome } from "./evidence.js";
import { badge, facts, shortHash } from "./figures.js";
import { type Html, html } from "./html.js";

/** What each criterion said at the start, what it says of the last revision, and the change between the two. */
export function showProof(state: MissionState): Html {
  const { id, status, contract, base, baseRevision, revision, diff, changes, tasks } = state;
  const final = currentEvidence(state);
  const rows = contract.criteria.map(({ id }) => {
    const before = state.evidence.find((each) => each.criterion === id && each.revision === baseRevision);
    const after = final.find(({ criterion }) => criterion === id);
    return html`<tr><th scope="row"><code>${id}</code></th><td>${showOutcome(before)}</td><td>${showOutcome(after)}</td></tr>`;
  });
  const table = html`
    <table>
      <thead><tr><th>Criterion</th><th>Before ${shortHash(baseRevision)}</th><th>After ${shortHash(revision)}</th></tr></thead>
      <tbody>${rows}</tbody>
    </table>`;
  const hasReceipt = base !== undefined && status !== "running" && status !== "waiting";
  const rest = facts({
    Warnings: warningsIn(final).map((warning) => html`<p>${badge("warn", "warning")} ${warning}</p>`),
    Changed: !diff && (changes.map(({ path }) => path).join(", ") || "Nothing"),
    "Open tasks": tasks.filter((task) => task.status === "open").map(({ title }) => html`<p>${title}</p>`),
    "Git commit": base?.git && shortHash(base.git.commit),
    "To check it": hasReceipt && html`<code>cape-r verify "$(cape-r receipt ${id})"</code>`,
  });
  return html`
    <section id="proof">
      <h2>${status === "complete" && rows.length > 0 ? "Proof" : "Where it stands"}</h2>
      <div class="card padded">
        ${rows.length > 0 ? table : html`<p>The contract has no criteria, so no check was run.</p>`}
        ${diff && showDiff(diff)}${final.map(showCheck)}${rest}
      </div>
    </section>`;
}

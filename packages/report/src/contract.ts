import { contractHash, type Sandbox } from "@cape-r/contract-ir";
import type { MissionState } from "@cape-r/state-fabric";
import { amount, facts, shortHash } from "./figures.js";
import { type Content, type Html, html } from "./html.js";

/** The contract in force, without the rules that it leaves empty. */
export function showContract({ contract, unsetLimits = [] }: MissionState): Html {
  const { constraints, scope, sandbox, setup, criteria, tools, limits, ambiguities } = contract;
  const proof = criteria.map((criterion) =>
    "run" in criterion
      ? html`<div><code>${criterion.run}</code> <span class="quiet">passes within ${criterion.timeoutSeconds} s</span></div>`
      : html`<div><code>${criterion.keepsApi}</code> <span class="quiet">keeps its API</span></div>`,
  );
  const set = Object.entries(limits)
    .filter(([unit]) => !unsetLimits.some((name) => name === unit))
    .map(([unit, most]) => `${amount(most)} ${most === 1 ? unit.slice(0, -1) : unit}`);
  const terms = facts({
    Criteria: proof.length > 0 ? proof : "None",
    Constraints: constraints.map((text) => html`<p>${text}</p>`),
    "May write": scope.write.includes("**")
      ? "Anywhere in the tree"
      : scope.write.length > 0
        ? codes(scope.write)
        : "Nothing",
    "Never writes": codes(scope.deny),
    Hidden: codes(scope.hide),
    Unprotected: codes(scope.unprotect),
    "May gain tests": codes(contract.tests?.extend ?? []),
    "Retired tests": codes(contract.tests?.retire ?? []),
    "Only at L2": codes(scope.sensitive),
    "Syntax not judged": codes(scope.unparsed ?? []),
    Forbidden: codes(contract.forbid),
    Tools: Object.entries(tools).map(([name, command]) => html`<div>${name}: <code>${command}</code></div>`),
    "Checks get": granted(sandbox),
    "Checks hold at most": [
      sandbox.memoryMB && `${amount(sandbox.memoryMB)} MiB`,
      sandbox.processes && `${amount(sandbox.processes)} processes`,
    ]
      .filter(Boolean)
      .join(" · "),
    Setup: codes(setup ? [setup.run] : []),
    "Setup gets": setup ? granted(setup) : [],
    "Left open": ambiguities.map(({ question, blocking }) => html`<p>${question}${blocking && " (blocking)"}</p>`),
    "Least depth": contract.minDepth !== "L0" && contract.minDepth,
    Limits: [...set, ...(unsetLimits.length > 0 ? [`left to the mode: ${unsetLimits.join(", ")}`] : [])].join(" · "),
  });
  return html`
    <section id="contract">
      <h2>Contract <small>version ${contract.version} · ${shortHash(contractHash(contract))}</small></h2>
      <div class="card padded">${terms}</div>
    </section>`;
}

function granted({ network, env, read }: Sandbox): Content[] {
  return [...(network ? ["the network "] : []), ...codes([...env, ...read])];
}

function codes(items: readonly string[]): Content[] {
  return items.map((item) => html`<code class="chip">${item}</code> `);
}

import { type Content, type Html, html } from "./html.js";

export function amount(value: number): string {
  return value.toLocaleString("en-US", { maximumFractionDigits: 1 });
}

export function count(value: number, noun: string): string {
  return `${amount(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** From 0 to 100, and always a number, so that it is safe in a style. */
export function percent(part: number, whole: number): number {
  return Math.min(100, Math.max(0, Math.round((part / whole) * 10_000) / 100 || 0));
}

/** The start of a hash, which is enough to tell revisions apart. */
export function shortHash(hash: string): Html {
  return html`<code title="${hash}">${hash.replace(/^sha256:/, "").slice(0, 12)}</code>`;
}

/** A list of names and values, without the rows that have nothing to say. */
export function facts(rows: Record<string, Content>): Html {
  const given = Object.entries(rows).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value));
  return html`<dl class="facts">${given.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}

export type Tone = "good" | "bad" | "warn" | "plain";

export function badge(tone: Tone, text: string): Html {
  return html`<span class="badge ${tone}">${text}</span>`;
}

/** A page is passed around, and the folders above a model say nothing of the mission. */
export function modelName(model: string): string {
  return /^(?:[/\\]|[a-z]:)/i.test(model) ? (model.split(/[/\\]/).findLast(Boolean) ?? "") : model;
}

/** The page's only style sheet. It follows the reader's light or dark setting, and uses the system's fonts. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f6f3; --card: #ffffff; --inset: #f8f8f6; --rule: #e1e1dc; --text: #1c1e22; --quiet: #5f646d;
  --model: #5551d6; --checks: #e39a1b; --other: #c3c5c9; --cache: #128a96;
  --good: #14663a; --good-wash: #e4f5e9; --good-mark: #aee5bf;
  --bad: #ac2230; --bad-wash: #fdebec; --bad-mark: #f8c0c5;
  --warn: #7a5200; --warn-wash: #fdf1d3; --plain-wash: #eeeeea;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #101216; --card: #181b21; --inset: #13151a; --rule: #2b2f38; --text: #e7e9ed; --quiet: #9ba2ae;
    --model: #9390ff; --checks: #eab04c; --other: #4a505c; --cache: #45c4cf;
    --good: #72dc9c; --good-wash: #132b1e; --good-mark: #1d5535;
    --bad: #ff969e; --bad-wash: #341a1e; --bad-mark: #6e2830;
    --warn: #f0c668; --warn-wash: #33290f; --plain-wash: #252932;
  }
}

* { box-sizing: border-box; margin: 0; min-width: 0; }
body {
  background: var(--page); color: var(--text); overflow-wrap: anywhere; font-variant-numeric: tabular-nums;
  font: 15px/1.5 -apple-system, "Segoe UI", Inter, Roboto, "Helvetica Neue", Arial, sans-serif;
  print-color-adjust: exact;
}
main { max-width: 1120px; margin: 0 auto; padding: 40px 32px 48px; }
p, h1, code { white-space: pre-wrap; }
code, pre, .diff, .features { font: 12.5px/1.6 var(--mono); font-variant-ligatures: none; tab-size: 4; }
pre {
  max-height: 26em; padding: 10px 12px; overflow: auto; white-space: pre-wrap;
  background: var(--inset); border: 1px solid var(--rule); border-radius: 8px;
}
h1 { margin: 8px 0 12px; font-size: 28px; line-height: 1.25; letter-spacing: -0.015em; }
h1.long { font-size: 18px; line-height: 1.45; font-weight: 500; letter-spacing: 0; }
h2 { display: flex; justify-content: space-between; align-items: baseline; margin: 28px 0 10px; font-size: 17px; }
h2 small { font-size: 13px; font-weight: 400; color: var(--quiet); }
summary { cursor: pointer; list-style: none; }
summary::-webkit-details-marker { display: none; }
summary:focus-visible { outline: 2px solid var(--model); outline-offset: -2px; border-radius: 6px; }
.quiet, .about, .ending, .features { color: var(--quiet); }
.about { font-size: 13px; }
.about b { margin-right: 8px; color: var(--model); letter-spacing: 0.08em; }
.why { margin-top: 10px; }
.card { background: var(--card); border: 1px solid var(--rule); border-radius: 12px; overflow: hidden; }
.padded { display: grid; gap: 12px; padding: 16px 20px; }
.chip { padding: 2px 6px; border-radius: 5px; background: var(--plain-wash); }

.badge {
  display: inline-block; padding: 1px 9px; border-radius: 99px; font-size: 12.5px; font-weight: 600;
  white-space: nowrap; color: var(--quiet); background: var(--plain-wash);
}
.badge.good { color: var(--good); background: var(--good-wash); }
.badge.bad { color: var(--bad); background: var(--bad-wash); }
.badge.warn { color: var(--warn); background: var(--warn-wash); }
.ending .badge { margin-right: 6px; padding: 3px 14px; font-size: 15px; box-shadow: inset 0 0 0 1px; }

.totals { display: grid; grid-template-columns: repeat(4, 1fr); gap: 1px; margin-top: 22px; background: var(--rule); }
.totals div { padding: 13px 20px; background: var(--card); color: var(--quiet); font-size: 13px; }
.totals b { display: block; color: var(--text); font-size: 24px; line-height: 1.3; letter-spacing: -0.01em; }
.shares { margin-top: 12px; font-size: 14px; }
.facts { display: grid; grid-template-columns: 110px 1fr; gap: 5px 16px; align-items: baseline; font-size: 14px; }
.facts dt { color: var(--quiet); }

ol { padding: 0; list-style: none; }
li { border-top: 1px solid var(--rule); }
.row {
  display: grid; grid-template-columns: 30px 1fr 92px 92px 78px 84px 210px; gap: 0 12px; align-items: center;
  padding: 9px 20px 9px 14px; font-size: 13.5px;
}
summary.row:hover { background: var(--inset); }
.heading { color: var(--quiet); font-size: 12px; background: var(--inset); }
.number { color: var(--quiet); white-space: nowrap; }
.step, .step code { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
.step b { margin-right: 4px; font-size: 12.5px; letter-spacing: 0.02em; }
li:not(.transaction) .step { color: var(--quiet); }
summary .number::before, .check summary::before, .workings summary::before {
  content: ""; display: inline-block; flex: none; width: 6px; height: 6px; margin: 0 9px 2px 1px;
  border: solid var(--quiet); border-width: 0 1.5px 1.5px 0; transform: rotate(-45deg);
}
[open] > summary .number::before, .check[open] summary::before, .workings[open] summary::before {
  transform: rotate(45deg);
}
.cell { display: flex; align-items: center; gap: 7px; white-space: nowrap; }
.stairs { display: flex; flex: none; align-items: end; gap: 2px; height: 14px; }
.stairs i { width: 4px; height: 5px; border-radius: 1px; background: var(--rule); }
.stairs i:nth-child(2) { height: 8px; }
.stairs i:nth-child(3) { height: 11px; }
.stairs i:nth-child(4) { height: 14px; }
.stairs .on { background: var(--model); }
.meter { display: flex; flex: none; width: 36px; height: 6px; overflow: hidden; border-radius: 3px; background: var(--rule); }
.meter i { background: var(--cache); }
.track { position: relative; flex: 1; height: 10px; overflow: hidden; border-radius: 3px; background: var(--plain-wash); }
.track > span {
  position: absolute; display: flex; justify-content: end; min-width: 2px; height: 100%; background: var(--other);
}
.track + span { flex: none; width: 72px; text-align: right; }
.legend i { display: inline-block; width: 9px; height: 9px; margin: 0 5px 0 10px; border-radius: 2px; background: var(--other); }
:is(.legend, .track) .model { background: var(--model); }
:is(.legend, .track) .checks { background: var(--checks); }

.detail { display: grid; gap: 8px; padding: 2px 20px 14px 56px; font-size: 13.5px; }
.reason { padding-left: 12px; border-left: 3px solid var(--bad); }
.reason code { margin-right: 4px; color: var(--bad); font-weight: 600; }
.check, .workings { font-size: 13.5px; }
.check summary, .workings summary { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 8px; }
.check summary::before, .workings summary::before { margin-right: 1px; }
.check > :not(summary), .workings .facts { margin-top: 8px; }
.end { margin-left: auto; }

.diff { overflow: hidden; border: 1px solid var(--rule); border-radius: 8px; }
.diff .file, .diff .note { padding: 3px 12px; white-space: pre-wrap; color: var(--quiet); background: var(--inset); }
.diff .file { color: var(--text); border-bottom: 1px solid var(--rule); }
.diff .file:not(:first-child) { border-top: 1px solid var(--rule); }
.line { display: flex; }
.line::before { content: attr(data-number); flex: none; width: 6ch; text-align: right; color: var(--quiet); }
.line > * { position: relative; padding: 0 12px 0 4ch; white-space: pre-wrap; text-decoration: none; }
.line > ::before { position: absolute; left: 2ch; }
.line del::before { content: "−"; color: var(--bad); }
.line ins::before { content: "+"; color: var(--good); }
.removed { background: var(--bad-wash); }
.added { background: var(--good-wash); }
mark { color: inherit; border-radius: 3px; background: var(--good-mark); }
del mark { background: var(--bad-mark); }

table { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: 14px; }
th, td { padding: 6px 12px 6px 0; text-align: left; font-weight: 400; }
thead th { padding-top: 0; color: var(--quiet); font-size: 13px; border-bottom: 1px solid var(--rule); }

@media (max-width: 900px) {
  main { padding: 24px 14px; }
  h1 { font-size: 22px; }
  .totals { grid-template-columns: 1fr 1fr; }
  .facts { grid-template-columns: 92px 1fr; }
  .row { display: flex; flex-wrap: wrap; gap: 4px 12px; padding-right: 14px; }
  .heading, .cell:empty { display: none; }
  .number { width: 30px; }
  .step { flex: 1 0 calc(100% - 146px); }
  .verdict { width: 92px; text-align: right; }
  .cell::before { content: attr(data-name); color: var(--quiet); font-size: 12px; }
  .time { flex: 1 0 100%; }
  .detail { padding: 2px 14px 14px; }
}
`;

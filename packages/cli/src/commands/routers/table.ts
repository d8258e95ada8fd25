import type { Standing } from "@cape-r/executor";
import { plain } from "../../terminal.js";

const seconds = (ms: number): string => (Number.isFinite(ms) ? (ms / 1000).toFixed(1) : "-");
const count = (number: number): string => number.toLocaleString("en");
const percent = (share: number): string => `${Math.round(100 * share)}%`;

const COLUMNS: Record<string, (standing: Standing) => string> = {
  router: ({ router }) => plain(router),
  complete: ({ complete, missions }) => `${complete} of ${missions}`,
  "model s": ({ modelMs }) => seconds(modelMs),
  "per completion": ({ modelMs, complete }) => seconds(modelMs / complete),
  "wall s": ({ wallMs }) => seconds(wallMs),
  "layers read": ({ layersRead }) => count(layersRead),
  "layers written": ({ layersWritten }) => count(layersWritten),
  scratch: ({ scratchTokens }) => count(scratchTokens),
};

/** A row for each router, then its intervals and the missions that it left undone. */
export function tableOf(standings: readonly Standing[]): string {
  const columns = Object.entries(COLUMNS).map(([heading, cellOf], index) => {
    const cells = [heading, ...standings.map(cellOf)];
    const width = Math.max(...cells.map((cell) => cell.length));
    return cells.map((cell) => (index === 0 ? cell.padEnd(width) : cell.padStart(width)));
  });
  const rows = Array.from({ length: standings.length + 1 }, (_, row) => columns.map((cells) => cells[row]).join("  "));
  const undone = standings.flatMap(({ router, trials }) => {
    const names = new Set(trials.filter(({ status }) => status !== "complete").map(({ mission }) => mission));
    return names.size > 0 ? plain(`Not complete under ${router}: ${[...names].join(", ")}`) : [];
  });
  const legend = "Layers are summed over tokens, and scratch is in tokens. Failures count too.";
  return [...rows, "", legend, ...standings.flatMap(intervalsOf), ...undone].join("\n");
}

function intervalsOf({ router, completion, timeRatio }: Standing): string[] {
  if (!completion) return [];
  const completes = `With 95% confidence, ${router} completes ${percent(completion.low)} to ${percent(completion.high)}`;
  if (!timeRatio) return [plain(`${completes}.`)];
  const { low, high, baseline } = timeRatio;
  return [plain(`${completes}, in ${low.toFixed(2)} to ${high.toFixed(2)} of the model time of ${baseline}.`)];
}

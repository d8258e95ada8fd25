import type { Standing } from "@cape-r/executor";
import { plain } from "../../terminal.js";

const seconds = (ms: number): string => (Number.isFinite(ms) ? (ms / 1000).toFixed(1) : "-");
const count = (number: number): string => number.toLocaleString("en");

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

/** A row for each router, then the missions that it left undone. */
export function tableOf(standings: readonly Standing[]): string {
  const columns = Object.entries(COLUMNS).map(([heading, cellOf], index) => {
    const cells = [heading, ...standings.map(cellOf)];
    const width = Math.max(...cells.map((cell) => cell.length));
    return cells.map((cell) => (index === 0 ? cell.padEnd(width) : cell.padStart(width)));
  });
  const rows = Array.from({ length: standings.length + 1 }, (_, row) => columns.map((cells) => cells[row]).join("  "));
  const undone = standings.flatMap(({ router, trials }) => {
    const names = trials.filter(({ status }) => status !== "complete").map(({ mission }) => mission);
    return names.length > 0 ? plain(`Not complete under ${router}: ${names.join(", ")}`) : [];
  });
  return [...rows, "", "Layers are summed over tokens, and scratch is in tokens. Failures count too.", ...undone].join(
    "\n",
  );
}

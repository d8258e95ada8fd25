import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { isWithin, namesIn } from "./paths.js";

/** What the processes of one unconfined check inherit, and no other process has. */
export interface Lineage {
  /** A `NAME=value` entry of their environment. */
  marker: string;
  /** The private folders that their working directory or output is in. */
  folders: string[];
  /** When the check began, as `startTimeOf` gives it. Older processes are not looked at. */
  since: number;
}

export function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended already.
  }
}

/** When a process started, in Linux's clock ticks; 0 if it has ended, or on another system. */
export function startTimeOf(pid: number | string): number {
  const stat = quietly(() => fs.readFileSync(`/proc/${pid}/stat`, "latin1"));
  const [state, ...rest] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return state === "Z" ? 0 : Number(rest[18] ?? 0);
}

/** Ends the processes of a check that left its process group, as daemons do. It repeats, since they may be forking. */
export function killStrays(lineage: Lineage): void {
  for (let round = 0; round < 20; round++) {
    const strays = process.platform === "linux" ? straysInProc(lineage) : straysInPs(lineage);
    if (strays.length === 0) return;
    strays.forEach(kill);
  }
}

/** Whether a process that is no older than a check is one of its own. */
export function isOfLineage(pid: number, { marker, folders }: Lineage): boolean {
  return (
    quietly(() => fs.readFileSync(`/proc/${pid}/environ`, "utf8")).includes(marker) ||
    ["cwd", "fd/1", "fd/2"].some((link) => {
      const target = quietly(() => fs.readlinkSync(`/proc/${pid}/${link}`));
      return folders.some((folder) => isWithin(folder, target));
    })
  );
}

function straysInProc(lineage: Lineage): number[] {
  const pids = namesIn("/proc")
    .map(Number)
    .filter((pid) => pid > 0 && pid !== process.pid);
  return pids.filter((pid) => startTimeOf(pid) >= Math.max(lineage.since, 1) && isOfLineage(pid, lineage));
}

function straysInPs({ marker }: Lineage): number[] {
  const table = quietly(() =>
    execFileSync("ps", ["-xEww", "-o", "pid=,command="], { encoding: "utf8", maxBuffer: 1 << 26 }),
  );
  return table.split("\n").flatMap((line) => (line.includes(marker) ? Number.parseInt(line, 10) : []));
}

/** Processes come and go while they are being looked at. */
export function quietly(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { namesIn } from "./paths.js";
import { isOfLineage, type Lineage, quietly } from "./strays.js";

// The kernel's limits do not fit. One on address space stops node, the JVM and Go from starting, one on processes does
// not bind root, and a control group needs rights that a user may lack. So what a check holds is measured as it runs.

/** What all the processes of one check may hold at once. */
export interface Bounds {
  /** In MiB. */
  memoryMB: number;
  /** Threads count too, since they use up the same ids. */
  processes: number;
}

/** The check to watch. */
export interface Watched {
  /** Its first process, which leads a session. */
  leader: number;
  /** Finds processes whose parents have gone. In a sandbox there is no need, since its first process adopts them. */
  lineage: Lineage;
  isConfined: boolean;
  /** Folders of its sandbox whose files are held in memory. */
  inMemory(): readonly string[];
}

/** A core fills about 100 MB, or starts about 200 processes, in this time. */
const SAMPLE_MS = 50;
/** Without /proc, each sample starts a process. */
const PS_SAMPLE_MS = 250;
const MEGABYTE = 2 ** 20;

/** The bounds of a check whose contract sets none. Build tools start a thread or more for each core, in each process. */
export function defaultBounds(): Bounds {
  const memory = Math.min(os.totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return { memoryMB: Math.floor(memory / 2 / MEGABYTE), processes: Math.max(4096, 256 * os.availableParallelism()) };
}

/** Calls `onExceeded` when a check goes past a bound. It gives the function that ends the watch. */
export function watch(check: Watched, bounds: Bounds, onExceeded: (bound: keyof Bounds) => void): () => void {
  const hasProc = process.platform === "linux";
  const others = new Set<string>();
  const sample = (): void => {
    const exceeded = hasProc ? exceededInProc(check, bounds, others) : exceededInPs(check, bounds);
    if (exceeded) onExceeded(exceeded);
  };
  const timer = setInterval(sample, hasProc ? SAMPLE_MS : PS_SAMPLE_MS);
  return () => clearInterval(timer);
}

interface Process {
  pid: number;
  parent: number;
}

/** The processes that are known to be the check's, and all that descend from them. */
function family<One extends Process>(all: readonly One[], isKnown: (one: One) => boolean): One[] {
  const children = new Map<number, One[]>(all.map(({ pid }) => [pid, []]));
  for (const one of all) children.get(one.parent)?.push(one);
  const found = new Set(all.filter(isKnown));
  for (const { pid } of found) for (const child of children.get(pid) ?? []) found.add(child);
  return [...found];
}

/** `others` gathers the processes that cannot become the check's, so that each is read only once. */
function exceededInProc(check: Watched, bounds: Bounds, others: Set<string>): keyof Bounds | undefined {
  const { leader, lineage, isConfined } = check;
  const names = new Set(namesIn("/proc"));
  // An id that is free may be given to the check.
  for (const name of others) if (!names.has(name)) others.delete(name);
  const recent = [...names].flatMap((name) => {
    if (!/^\d+$/.test(name) || others.has(name)) return [];
    const stat = quietly(() => fs.readFileSync(`/proc/${name}/stat`, "latin1"));
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const [parent, session, threads, since] = [1, 3, 17, 19].map((index) => Number(fields[index] ?? 0)) as Four;
    if (stat && (since < lineage.since || (isConfined && session !== leader && others.has(String(parent)))))
      others.add(name);
    return stat && !others.has(name) ? { pid: Number(name), parent, session, threads } : [];
  });
  const own = family(recent, ({ pid, session }) => session === leader || (!isConfined && isOfLineage(pid, lineage)));
  if (sum(own.map(({ threads }) => threads)) > bounds.processes) return "processes";

  // Under bubblewrap, the command is the grandchild of the first process.
  const init = own.find(({ parent }) => parent === leader);
  const inside = isConfined ? own.find(({ parent }) => parent === init?.pid) : undefined;
  const files = inside ? sum(check.inMemory().map((folder) => bytesIn(`/proc/${inside.pid}/root${folder}`))) : 0;
  const room = bounds.memoryMB * MEGABYTE - files;
  const resident = own.map(({ pid }) => kilobytesIn(`/proc/${pid}/status`, /^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)/gm));
  if (sum(resident.map((size) => size ?? 0)) * 1024 <= room) return undefined;
  // That counts a page once for each fork that shares it. The exact figure is slow to get, so it is asked for last.
  const shares = own.map(
    ({ pid }, index) =>
      kilobytesIn(`/proc/${pid}/smaps_rollup`, /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)/gm) ?? resident[index] ?? 0,
  );
  return sum(shares) * 1024 > room ? "memoryMB" : undefined;
}

type Four = [number, number, number, number];

function exceededInPs({ leader }: Watched, bounds: Bounds): keyof Bounds | undefined {
  const table = quietly(() => execFileSync("ps", ["-axo", "pid=,ppid=,pgid=,rss="], { encoding: "utf8" }));
  const all = table.split("\n").map((line) => {
    const [pid, parent, group, kilobytes] = line.trim().split(/\s+/).map(Number) as Four;
    return { pid, parent, group, kilobytes };
  });
  const own = family(all, ({ group }) => group === leader);
  if (own.length > bounds.processes) return "processes";
  return sum(own.map(({ kilobytes }) => kilobytes)) * 1024 > bounds.memoryMB * MEGABYTE ? "memoryMB" : undefined;
}

/** The sum of three lines of a process's file, if it has them all. */
function kilobytesIn(file: string, lines: RegExp): number | undefined {
  const found = [...quietly(() => fs.readFileSync(file, "latin1")).matchAll(lines)];
  return found.length === 3 ? sum(found.map(([, size]) => Number(size))) : undefined;
}

function bytesIn(folder: string): number {
  try {
    const { blocks, bfree, bsize } = fs.statfsSync(folder);
    return (blocks - bfree) * bsize;
  } catch {
    // The process has ended.
    return 0;
  }
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

// What the record costs as trees and logs grow, each beside a peer measured in the same run.
//   npx tsx bench/fabric.ts [--quick]
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Fabric, openFabric } from "@cape-r/state-fabric";
import { BIN, median, millisecondsOf, QUICK } from "./model/measure.js";

const [FILES, MANY_FILES, EVENTS, RUNS] = QUICK ? [2_000, 5_000, 10_000, 5] : [10_000, 100_000, 100_000, 11];
const contract = { goal: "Measure the record." };
const scratch = mkdtempSync(join(tmpdir(), "cape-r-bench-"));

function source(n: number): string {
  const line = (k: number): string => `export function step${k}Of${n}(x: number): number {\n  return x + ${k};\n}\n`;
  return `import "./file${n - (n % 100)}.js";\n${Array.from({ length: 30 }, (_, k) => line(k)).join("")}`;
}

function git(root: string, ...args: string[]): void {
  const settings = ["user.name=bench", "user.email=bench@example.com", "gc.auto=0", "core.compression=0"];
  execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], { cwd: root, maxBuffer: 1 << 28 });
}

function makeRepo(files: number): string {
  const root = mkdtempSync(join(scratch, "repo-"));
  for (let n = 0; n < files; n++) {
    const folder = join(root, "src", `part${Math.floor(n / 100)}`);
    if (n % 100 === 0) mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `file${n}.ts`), source(n));
  }
  git(root, "init", "-q");
  git(root, "-c", "core.bigFileThreshold=1", "add", ".");
  git(root, "commit", "-qm", "start", "--no-gpg-sign");
  return root;
}

/** The median time of each job. They take turns, so that a busy moment falls on all alike. */
async function race<Name extends string>(
  jobs: Record<Name, () => unknown>,
  before?: () => void,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => unknown>(jobs).map(([name, job]) => ({ name, job, times: [] as number[] }));
  for (let run = 0; run < RUNS; run++) {
    for (const { job, times } of entries) {
      before?.();
      times.push(await millisecondsOf(job));
    }
  }
  const medians = entries.map(({ name, times }) => [name, median(times)]);
  return Object.fromEntries(medians);
}

async function using<T>(root: string, work: (fabric: Fabric) => T): Promise<Awaited<T>> {
  const fabric = await openFabric(root);
  try {
    return await work(fabric);
  } finally {
    fabric.close();
  }
}

function show(what: string, value: number, peer: string, peerValue: number, unit: string, target?: number): void {
  const ratio = value / peerValue;
  const verdict = target === undefined ? "" : `, target ${target}x: ${ratio <= target ? "met" : "MISSED"}`;
  console.log(
    `${what}: ${value.toFixed(1)} ${unit}; ${peer}: ${peerValue.toFixed(1)} ${unit}; ${ratio.toFixed(2)}x${verdict}`,
  );
}

async function snapshots(): Promise<void> {
  const root = makeRepo(FILES);
  const start = (): Promise<unknown> => using(root, (fabric) => fabric.startMission({ contract }));
  const first = await millisecondsOf(start);
  console.log(
    `index built by the first mission on ${FILES} files: ${existsSync(join(root, ".cape-r/index.db")) ? "YES" : "none"}`,
  );
  show(
    "first mission's start",
    first,
    "cp -r",
    await millisecondsOf(() => execFileSync("cp", ["-r", join(root, "src"), scratch])),
    "ms",
  );

  const file = join(root, "src/part0/file1.ts");
  const edit = (): void => appendFileSync(file, "// edited\n");
  const stored = (): number => statSync(join(root, ".cape-r/record.db")).size;
  const fabric = await openFabric(root);
  const mission = await fabric.startMission({ contract });
  const status = (): void => git(root, "status", "--porcelain");
  const ms = await race({ status, refresh: () => mission.refresh(), start }, edit);
  fabric.close();
  show("snapshot after one edit, within a mission", ms.refresh, "git status", ms.status, "ms", 10);
  show("opening the record and starting a mission after one edit", ms.start, "git status", ms.status, "ms", 10);

  appendFileSync(file, source(1).repeat(9));
  const before = stored();
  await using(root, async (again) => {
    const resumed = again.mission(mission.id);
    await race({ refresh: () => resumed.refresh() }, edit);
  });
  show(
    "growth of the store for each snapshot",
    (stored() - before) / RUNS / 1e3,
    "the file",
    statSync(file).size / 1e3,
    "kB",
  );
}

async function statuses(): Promise<void> {
  const withEvents = async (events: number): Promise<() => unknown> => {
    const root = makeRepo(1);
    await using(root, async (fabric) => {
      const mission = await fabric.startMission({ contract });
      const event = { type: "transaction", action: { kind: "SEARCH", query: "total" }, ok: true } as const;
      while (mission.state.events < events)
        mission.record(...Array(Math.min(5_000, events - mission.state.events)).fill(event));
    });
    return () => execFileSync(process.execPath, [BIN, "status", "--repo", root]);
  };
  const ms = await race({ few: await withEvents(100), many: await withEvents(EVENTS) });
  show(`cape-r status on ${EVENTS} events`, ms.many, "on 100", ms.few, "ms", 2);
}

function memory(): void {
  const script = `
    const { openFabric } = await import("@cape-r/state-fabric");
    const fabric = await openFabric(process.argv[1]);
    const mission = await fabric.startMission({ contract: { goal: "Measure." } });
    mission.commit([{ path: "new.ts", before: null, after: { bytes: Buffer.from(""), mode: "file" } }]);
    await mission.refresh();
    await mission.write();
    mission.end({ status: "unproven", diff: "" });
    await fabric.undo();
    console.log(process.resourceUsage().maxRSS / 1e3);`;
  const root = makeRepo(MANY_FILES);
  const run = (): number =>
    Number(
      execFileSync(process.execPath, ["--input-type=module", "-e", script, root], {
        cwd: import.meta.dirname,
      }),
    );
  show(`peak memory of a mission on ${MANY_FILES} files`, Math.max(run(), run()), "the limit", 500, "MB", 1);
}

try {
  await snapshots();
  await statuses();
  memory();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

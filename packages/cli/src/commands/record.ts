import { type Command, InvalidArgumentError, Option } from "commander";
import { addTreeCommand, interruption, report, withExamples } from "../command.js";
import { diff } from "./record/diff.js";
import { gc, reset } from "./record/gc.js";
import { log, receipt, status } from "./record/history.js";
import { undo } from "./record/undo.js";
import { type VerifyFlags, verify } from "./record/verify.js";

type Flags = { repo: string; json?: boolean; dryRun?: boolean };
type Id = string | undefined;

const LATEST = "a mission or apply (default: the latest)";
const UNITS: Record<string, number> = { "": 1, k: 1e3, m: 1e6, g: 1e9 };

export function addRecordCommands(program: Command): void {
  const add = (name: string, description: string, ...examples: string[]): Command =>
    withExamples(addTreeCommand(program, name, description), ...examples);

  add("status", "show where a mission or apply stands", "status", "status 3 --json")
    .argument("[id]", LATEST)
    .action(async (id: Id, flags: Flags) => report(await status(flags.repo, id), flags));

  add("log", "list missions and applies, or the events of one", "log -n 10", "log 3")
    .argument("[id]", "show the events of this one")
    .option("-n, --limit <count>", "show only the latest", wholeNumber)
    .action(async (id: Id, flags: Flags & { limit?: number }) => report(await log(flags.repo, id, flags.limit), flags));

  add("diff", "show what a mission or apply changed, or would change", "diff", "diff 3 | git apply")
    .argument("[id]", LATEST)
    .option("--relative", "name files from the tree's root, even where that is not the top of the git repository")
    .action(async (id: Id, flags: Flags & { relative?: boolean }) =>
      report(await diff(flags.repo, id, flags.relative), flags),
    );

  add("undo", "take back the last change, all files or none", "undo --dry-run", "undo 3")
    .argument("[id]", "a mission or apply (default: the last whose change is in the tree)")
    .option("--dry-run", "say what would be taken back, and change nothing")
    .action(async (id: Id, flags: Flags) =>
      report(await undo(flags.repo, { id, dryRun: flags.dryRun, signal: interruption() }), flags),
    );

  add("receipt", "save a receipt and print its path, or with --json the receipt itself", "receipt --json > fix.json")
    .argument("[id]", LATEST)
    .action(async (id: Id, flags: Flags) => report(await receipt(flags.repo, id, interruption()), flags));

  add(
    "verify",
    "check a receipt against this tree, and run its criteria again",
    "verify fix.json --contract contract.yaml",
  )
    .argument("<receipt>", "the receipt's file, or - for standard input")
    .option("--contract <file>", "your own contract; without it the receipt is checked only against itself")
    .option("--accept-uncommitted", "trust the author's uncommitted changes to tests and to how they run")
    .action(async (file: string, flags: Flags & VerifyFlags) =>
      report(await verify(file, flags, interruption()), flags),
    );

  add("gc", "forget old missions to bound the store", "gc --keep 5", "gc --max-size 200MB --dry-run")
    .option("--keep <count>", "how many of the latest to keep (default: 20)", wholeNumber)
    .option("--max-size <size>", "forget more until the store fits, as in 200MB", size)
    .addOption(new Option("--reset", "set the whole record aside, even a damaged one").conflicts(["keep", "maxSize"]))
    .option("--dry-run", "say what would be forgotten, and change nothing")
    .action(async (flags: Flags & { keep?: number; maxSize?: number; reset?: boolean }) => {
      // No listener could stop SQLite as it rewrites a large record, and a kill there does no harm. So Ctrl-C keeps its
      // usual effect, unless there is a copy to clear away or a record half moved.
      const signal = flags.dryRun || flags.reset ? interruption() : undefined;
      const options = { keep: flags.keep, maxBytes: flags.maxSize, dryRun: flags.dryRun, signal };
      report(await (flags.reset ? reset : gc)(flags.repo, options), flags);
    });
}

function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number, such as 10.");
}

function size(text: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?([kmg]?)b?$/.exec(text.toLowerCase()) ?? [];
  if (amount !== undefined) return Number(amount) * (UNITS[unit] ?? 1);
  throw new InvalidArgumentError("Give a size, such as 500kB, 200MB or 1.5GB.");
}

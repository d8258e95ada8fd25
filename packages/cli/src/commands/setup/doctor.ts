import { accessSync, constants, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { FoundModel } from "@cape-r/inference";
import type { Outcome } from "../../command.js";
import { isExplained } from "../../errors.js";
import { EXIT } from "../../exit.js";
import { showModelProgress } from "../../model-progress.js";
import { paint, plain } from "../../terminal.js";
import { withFabric, withRecord } from "../record/fabric.js";
import { count } from "../record/show.js";
import { largestFor } from "./larger-models.js";
import { showSize } from "./size.js";

export interface DoctorFlags {
  repo: string;
  model?: string;
}

/** A `warn` lets missions run, and a `fail` does not. Both say how to mend it. */
type Finding = { status: "ok"; found: string } | { status: "warn" | "fail"; found: string; fix: string };

const COLOURS = { ok: "green", warn: "yellow", fail: "red" } as const;
/** Those that ONNX Runtime ships a binary for, without Windows, where checks cannot run. */
const SYSTEMS = ["linux x64", "linux arm64", "darwin arm64"];
const DEFAULT_MODEL_BYTES = 2.3e9;
/** For the prefix cache, as far as most missions fill it. */
const MISSION_BYTES = 0.5e9;

export async function doctor(flags: DoctorFlags, signal: AbortSignal): Promise<Outcome> {
  const { realRoot } = await import("@cape-r/workspace");
  const root = realRoot(flags.repo);
  const { availableMemory, findModel, wholeMemory } = await import("@cape-r/inference");
  const model = findModel({ model: flags.model, signal, onProgress: showModelProgress() });
  const info = (await model.catch(() => undefined))?.info;
  const findings = {
    node: checkNode(),
    memory: checkMemory(info?.memoryBytes, availableMemory(), wholeMemory()),
    model: await model.then(checkModel, failure("Name a model that works with --model or CAPE_MODEL.")),
    largest: checkLargest(availableMemory()),
    sandbox: await checkSandbox(root, signal).catch(failure("Check that the temporary folder can be written.")),
    store: await checkStore(root, signal).catch(
      failure("Install CAPE-R again with this Node, and with install scripts allowed."),
    ),
  };
  signal.throwIfAborted();

  const checks = Object.entries(findings).map(([name, finding]) => ({ name, ...finding }));
  const ok = checks.every(({ status }) => status !== "fail");
  const lines = checks.flatMap((check) => [
    `${paint(COLOURS[check.status], check.status.padEnd(4))}  ${check.name.padEnd(7)}  ${plain(check.found)}`,
    ...("fix" in check ? [" ".repeat(15) + plain(check.fix)] : []),
  ]);
  return { json: { ok, checks }, text: lines.join("\n"), status: ok ? EXIT.ok : EXIT.refused };
}

/** An explained error gives its cause in one sentence, and then its own advice. */
function failure(otherwise: string): (error: Error) => Finding {
  return (error) => {
    const [cause = "", ...advice] = error.message.split(/(?<=\.) (?=[A-Z])|\n/);
    return { status: "fail", found: cause, fix: (isExplained(error) && advice.join(" ")) || otherwise };
  };
}

function checkNode(): Finding {
  const system = `${process.platform} ${process.arch}`;
  const found = `${process.version} on ${system}`;
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) return { status: "fail", found, fix: "Install Node 20.19 or later." };
  if (SYSTEMS.includes(system)) return { status: "ok", found };
  return { status: "fail", found, fix: `Missions need one of: ${SYSTEMS.join(", ")}. On Windows, use WSL.` };
}

function checkMemory(modelBytes: number | undefined, available: number, total: number): Finding {
  const needed = (modelBytes ?? DEFAULT_MODEL_BYTES) + MISSION_BYTES;
  const found = `${showSize(available)} available of ${showSize(total)}; ${modelBytes ? "this" : "the default"} model needs about ${showSize(needed)}`;
  if (available >= needed) return { status: "ok", found };
  if (total >= needed) return { status: "warn", found, fix: "Close other programs before a mission." };
  return {
    status: modelBytes ? "fail" : "warn",
    found,
    fix: "Give the machine more, or name a smaller model with CAPE_MODEL.",
  };
}

function checkLargest(available: number): Finding {
  const largest = largestFor(available);
  const found = largest
    ? `${largest.name} would fit, in about ${showSize(largest.bytes)}. A larger model mends more, and is slower`
    : "no model larger than the default would fit. A server can run one";
  return { status: "ok", found };
}

function checkModel({ name, info, onDisk }: FoundModel): Finding {
  if (info) return { status: "ok", found: `${name} is exported at ${info.precision}, in ${info.folder}` };
  return {
    status: "warn",
    found: `${name} is not ${onDisk ? "exported" : "downloaded"} yet`,
    fix: "The first mission does that, which takes minutes. To do it now, run `cape-r model export`.",
  };
}

async function checkSandbox(root: string, signal: AbortSignal): Promise<Finding> {
  const { openCandidates } = await import("@cape-r/workspace");
  const { isolation, whyUnconfined } = await openCandidates({ root });
  signal.throwIfAborted();
  if (isolation === "sandbox") return { status: "ok", found: "checks run in a bubblewrap sandbox" };
  const found = `checks run unconfined, in a copy of the tree: ${whyUnconfined ?? "CAPE_ISOLATION is copy"}`;
  if (!whyUnconfined) return { status: "warn", found, fix: "Unset CAPE_ISOLATION." };
  const fix =
    process.platform === "linux"
      ? "Install bubblewrap (apt install bubblewrap), and allow unprivileged user namespaces."
      : "For code that you do not trust, run CAPE-R in a Linux container or virtual machine.";
  return { status: "warn", found, fix };
}

async function checkStore(root: string, signal: AbortSignal): Promise<Finding> {
  const entries = await withRecord(root, (fabric) => fabric.history().length, signal);
  if (entries !== undefined)
    return { status: "ok", found: `${count(entries, "mission")} on record in ${join(root, ".cape-r")}` };

  // SQLite is tried somewhere else, so that the tree gains nothing.
  const scratch = mkdtempSync(join(tmpdir(), "cape-r-doctor-"));
  await withFabric(scratch, () => {}, signal).finally(() => rmSync(scratch, { recursive: true, force: true }));
  try {
    accessSync(root, constants.W_OK);
  } catch {
    return {
      status: "fail",
      found: `${root} cannot be written`,
      fix: "Make it writable, or name another tree with --repo.",
    };
  }
  return { status: "ok", found: `SQLite works, and nothing is on record in ${root} yet` };
}

import { randomUUID } from "node:crypto";
import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { contractHash, evidenceSchema } from "@cape-r/contract-ir";
import { dataFolder, type FileIdentity } from "@cape-r/workspace";
import { FabricError } from "../errors.js";
import { currentEvidence, type MissionState } from "../state.js";
import type { Store } from "../store.js";
import { digestOf, RECEIPT_FORMAT, type Receipt } from "./receipt.js";

/** Uncommitted files past this total are named by their hash alone, and a verifier needs its own copy of them. */
const MAX_UNCOMMITTED_BYTES = 64 << 20;

// A receipt that is saved unasked carries this much, so that an ordinary one can be handed on as it is. The changed
// files get more, since they differ from one receipt to the next, and the uncommitted ones seldom do.
const MAX_SAVED_CHANGED_BYTES = 2 << 20;
const MAX_SAVED_UNCOMMITTED_BYTES = 256 << 10;

/**
 * The receipt of a finished mission. It comes from the record alone, so it is the same whenever it is asked for. A
 * `brief` one leaves bulky contents to the record.
 */
export function issueReceipt({ blobs, snapshots }: Store, state: MissionState, form: "whole" | "brief"): Receipt {
  const { id, kind, status, startedAt, contract, base, revision, diff } = state;
  const { models, ...usage } = state.usage;
  if (status === "running" || status === "waiting") {
    throw new FabricError(
      "no-receipt",
      `Mission ${id} has not finished, so it has no receipt yet. Run \`cape-r resume\`.`,
    );
  }
  if (!base)
    throw new FabricError("no-receipt", `Apply ${id} wrote nothing, so it has no receipt. Apply the edit again.`);

  const differing = base.git?.files ?? [];
  const files = differing.length > 0 ? snapshots.load(base.snapshot, base.revision).files : undefined;
  const carried: FileIdentity[] = [];
  let room = MAX_UNCOMMITTED_BYTES;
  const uncommitted = differing.map(({ path, committed }) => {
    const entry = files?.get(path);
    if (entry && entry.size <= room) {
      room -= entry.size;
      carried.push(entry);
    }
    return { path, before: committed, after: identity(entry) };
  });

  const contents: Record<string, string> = {};
  const inRecord = new Set<string>();
  const carry = (versions: readonly (FileIdentity | null)[], mostBytes: number): void => {
    const sizes = new Map(versions.flatMap((version) => (version ? [[version.hash, blobs.size(version.hash)]] : [])));
    const fits = form === "whole" || [...sizes.values()].reduce((sum: number, size = 0) => sum + size, 0) <= mostBytes;
    for (const [hash, size] of sizes) {
      if (size === undefined || hash in contents) continue;
      if (fits) contents[hash] = blobs.get(hash)?.toString("base64") ?? "";
      else inRecord.add(hash);
    }
  };
  carry(
    state.changes.flatMap(({ before, after }) => [before, after]),
    MAX_SAVED_CHANGED_BYTES,
  );
  carry(carried, MAX_SAVED_UNCOMMITTED_BYTES);

  // Warnings are no part of the format. Whoever verifies a receipt judges its diff again, and gets them afresh.
  const evidence = currentEvidence(state).map(({ warnings, ...item }) => evidenceSchema.parse(item));
  const body: Omit<Receipt, "digest"> = {
    format: RECEIPT_FORMAT,
    // The oldest format that holds it: an old record then gives the receipt it always gave, and old verifiers read most.
    version: inRecord.size > 0 ? 3 : evidence.some(({ places, missing }) => places || missing) ? 2 : 1,
    kind,
    status,
    startedAt,
    contract: { ...contract },
    contractHash: contractHash(contract),
    ...(base.git && { commit: base.git.commit }),
    revisions: { base: base.revision, final: revision },
    uncommitted,
    changes: state.changes.map(({ path, before, after }) => ({
      path,
      before: identity(before),
      after: identity(after),
    })),
    diff,
    evidence,
    usage,
    contents,
    ...(inRecord.size > 0 && { inRecord: [...inRecord] }),
  };
  return { ...body, digest: digestOf(body) };
}

/** Saves the receipt, if the mission has one. It can be issued again, so a full disk does not fail the mission. */
export function saveReceipt(store: Store, state: MissionState, issued?: Receipt): void {
  if (!state.base || state.status === "running" || state.status === "waiting") return;
  if (!issued && !store.snapshots.has(state.base.snapshot)) return;
  const text = `${JSON.stringify(issued ?? issueReceipt(store, state, "brief"), null, 2)}\n`;
  let draft: string | undefined;
  try {
    const folder = dataFolder(store.root, "receipts");
    draft = join(folder, `.${randomUUID()}`);
    writeFileSync(draft, text, { flag: "wx" });
    renameSync(draft, join(folder, receiptName(state)));
  } catch (error) {
    if (draft) rmSync(draft, { force: true });
    if (!issued) return;
    const cause = `Cannot save the receipt (${(error as Error).message}).`;
    throw new FabricError("no-receipt", `${cause} Make sure that .cape-r/receipts can be written and has room.`);
  }
}

export function receiptPath(root: string, state: Pick<MissionState, "id" | "startedAt">): string | undefined {
  const file = join(root, ".cape-r", "receipts", receiptName(state));
  return existsSync(file) ? file : undefined;
}

/** Ids start again when a record is reset, so the name also has the time. */
export function receiptName({ id, startedAt }: Pick<MissionState, "id" | "startedAt">): string {
  return `${id}-${startedAt.replace(/[^\dT]/g, "").slice(0, 15)}.json`;
}

function identity(version: FileIdentity | null | undefined): FileIdentity | null {
  return version ? { hash: version.hash, mode: version.mode } : null;
}

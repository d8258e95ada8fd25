import type { Verification, VerifyEvent } from "@cape-r/executor";
import type { Outcome } from "../../command.js";
import { UsageError } from "../../errors.js";
import { EXIT } from "../../exit.js";
import { readContract, readInput } from "../../input.js";
import { noteProgress, noteWarnings, showEvidence } from "../../show-verdict.js";
import { note, paint, plain } from "../../terminal.js";
import { recoverTree } from "./fabric.js";
import { count } from "./show.js";

const MAX_RECEIPT_BYTES = 256 << 20;

export interface VerifyFlags {
  repo: string;
  contract?: string;
  acceptUncommitted?: boolean;
}

export async function verify(file: string, flags: VerifyFlags, signal: AbortSignal): Promise<Outcome> {
  const { repo: root, contract: contractFile, acceptUncommitted } = flags;
  if (file === "-" && contractFile === "-") {
    throw new UsageError(
      "usage",
      "Only one of the receipt and --contract can be standard input. Put the other in a file.",
    );
  }
  const { verifyReceipt } = await import("@cape-r/executor");
  const receipt = await readInput("the receipt", file, MAX_RECEIPT_BYTES, signal);
  const contract = contractFile === undefined ? undefined : await readContract(contractFile, root, signal);
  await recoverTree(root, signal);

  const inputs = contractFile === undefined ? [file] : [file, contractFile];
  const result = await verifyReceipt({ root, receipt, contract, acceptUncommitted, inputs, onEvent: noteStep, signal });
  noteWarnings(result.warnings);
  return { json: result, text: showVerification(result), status: result.ok ? EXIT.ok : EXIT.refused };
}

function noteStep(event: VerifyEvent): void {
  if (event.type === "commands") {
    const lines = event.commands.map(({ id, run }) => `${id}: ${run}`);
    note(plain(["The receipt's commands, which run on a candidate of the tree:", ...lines].join("\n  ")));
  } else if (event.type === "grants-withheld") {
    noteWarnings(["What the receipt's sandbox grants is withheld. Pass your own --contract to grant it."]);
  } else if (event.type === "own-tests") {
    note("The receipt has uncommitted changes to how it is checked, so the commands also run as your tree has them.");
  } else {
    noteProgress(event);
  }
}

function showVerification(result: Verification): string {
  const { ok, against, evidence, reasons } = result;
  const proof =
    against === "your-contract"
      ? "Verified against your contract."
      : "The receipt is self-consistent, and no more: its contract is its author's. Pass your own --contract to check it against that.";
  const sections = [
    ok && showStart(result),
    evidence.map(showEvidence).join("\n"),
    ...reasons.map(({ code, message }) => `${paint("red", code)}\n  ${plain(message).replaceAll("\n", "\n  ")}`),
    paint("bold", ok ? proof : "Not verified."),
  ];
  return sections.filter(Boolean).join("\n\n");
}

function showStart({ commit, uncommitted }: Verification): string {
  const start = commit ? `commit ${commit.slice(0, 12)}` : "this tree";
  const more = uncommitted.length > 0 ? `, with ${count(uncommitted.length, "uncommitted file")}:` : ".";
  return plain([`It starts from ${start}${more}`, ...uncommitted].join("\n  "));
}

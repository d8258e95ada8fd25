import { decodeText, isReadByRename, languageOf, planRename, type RenamePlan } from "@cape-r/syntax";
import type { Op } from "../edit.js";
import { quote, Refusal } from "../reason.js";
import { spliceText } from "./rewrite.js";
import { findSymbolInWhole } from "./symbol.js";
import type { Tree } from "./tree.js";

export async function rename(tree: Tree, op: Op<"rename">): Promise<void> {
  if (!languageOf(op.path)?.endsWith("script")) {
    throw new Refusal("malformed", `Only TypeScript and JavaScript take "rename". In ${op.path}, replace each use.`);
  }
  const symbol = await findSymbolInWhole(tree.document(op.path), op.symbol, op.symbolLine);
  const files = new Map([[op.path, symbol.text]]);
  for (const path of tree.paths()) {
    if (path === op.path || !isReadByRename(path) || tree.entry(path).mode === "link") continue;
    // Offsets must be those of the document's plain text, which has no CRLF.
    const text = decodeText(tree.bytes(path))?.text.replaceAll("\r\n", "\n");
    if (text !== undefined) files.set(path, text);
    tree.budget.spend(text?.length ?? 0);
  }

  const plan = await planRename({ files, path: op.path, symbol, to: op.to });
  if (!plan.ok) throw refusal(plan, op);
  if (plan.unfollowed) throw unfollowed(plan.unfollowed, op);
  for (const [path, sites] of plan.sites) {
    const document = tree.document(path);
    spliceText(document, document.lines(), sites);
  }
}

const USES_NAMED = 20;

function unfollowed(uses: { path: string; line: number }[], { symbol, to }: Op<"rename">): Refusal {
  const places = uses.slice(0, USES_NAMED).map(({ path, line }) => `${path}:${line}`);
  const more = uses.length > USES_NAMED ? ` and ${uses.length - USES_NAMED} more` : "";
  return new Refusal(
    "ambiguous",
    `The rename cannot tell whether these use ${quote(symbol)}: ${places.join(", ")}${more}. If they do, change them to ${quote(to)} with "replace" before the "rename", in the same edit. If not, replace each real use instead.`,
  );
}

function refusal(plan: RenamePlan & { ok: false }, { symbol, to }: Op<"rename">): Refusal {
  switch (plan.cause) {
    case "taken":
      return new Refusal("exists", `${quote(to)} is already a name in ${plan.path}. Choose another.`, plan.path);
    case "bad-name":
      return new Refusal("malformed", `${quote(to)} is not a valid name here. Give one identifier, without dots.`);
    case "no-name":
      return new Refusal("not-found", `${quote(symbol)} has no identifier to rename. Replace its text instead.`);
  }
}

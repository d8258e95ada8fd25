import { extname } from "node:path";
import type { Evidence } from "@cape-r/contract-ir";
import type { Edit } from "@cape-r/edit-ir";
import { addedSyntaxErrors, decodeText, languageOf, pacer, type SyntaxReport } from "@cape-r/syntax";
import { type FileChange, type FileVersion, revisionAfter, revisionOf } from "@cape-r/workspace";
import type { Reason } from "../verdict.js";

const ERRORS_SHOWN = 3;
const LINE_CHARS = 160;
const FILES_NAMED = 3;
/** These languages' parsers are other programs, of which one serves all the files that are asked about together. */
const PARSED_OUTSIDE = ["python", "go"];
/** If the program is missing, this much is parsed here instead, with no pause for an abort. */
const BATCH_BYTES = 1 << 20;

interface Parsed {
  path: string;
  text: string;
  report: SyntaxReport;
}

export interface SyntaxFindings {
  reasons: Reason[];
  /** Which parser judged which files. */
  notes: string[];
  durationMs: number;
}

/** The fifth check: the edit adds no syntax error. */
export async function checkSyntax(
  edit: Edit,
  changes: readonly FileChange[],
  files: ReadonlyMap<string, FileVersion>,
  signal: AbortSignal | undefined,
): Promise<SyntaxFindings> {
  const began = performance.now();
  // A file that is moved or copied brings its old errors along, unless that changes its language.
  const origins = new Map<string, string>();
  for (const op of edit.ops) {
    const isRelocated = (op.op === "move" || op.op === "copy") && extname(op.path) === extname(op.to);
    if (isRelocated) origins.set(op.to, op.path);
  }
  const reasons: Reason[] = [];
  const judged = new Map<string, string[]>();
  const parse = async ({ path, before, after }: FileChange): Promise<Parsed[]> => {
    const text = textOf(after);
    if (text === undefined) return [];
    const old = textOf(files.get(origins.get(path) ?? path) ?? before);
    const report = await addedSyntaxErrors(path, old, text, { signal });
    return report ? [{ path, text, report }] : [];
  };
  const pace = pacer(signal);
  const parsed = new Map<FileChange, Parsed[]>();
  for (const batch of batchesOf(changes)) {
    await pace();
    await Promise.all(batch.map(async (change) => parsed.set(change, await parse(change))));
  }
  for (const { path, text, report } of changes.flatMap((change) => parsed.get(change) ?? [])) {
    if (!judged.get(report.parser)?.push(path)) judged.set(report.parser, [path]);
    if (report.errors.length === 0) continue;
    const lines = text.split("\n");
    const errors = report.errors.slice(0, ERRORS_SHOWN).map(({ message, line, column }) => {
      const source = lines[line - 1]?.trim().slice(0, LINE_CHARS);
      return `${path}:${line}:${column}: ${message}${source ? `\n    ${source}` : ""}`;
    });
    reasons.push({
      code: "syntax",
      message: `The edit adds a syntax error.\n${errors.join("\n")}\nCorrect it and send the whole edit again.`,
      path,
    });
  }
  const notes = [...judged].map(([parser, paths]) => {
    const more = paths.length > FILES_NAMED ? ` and ${paths.length - FILES_NAMED} more` : "";
    return `Syntax judged by ${parser}: ${paths.slice(0, FILES_NAMED).join(", ")}${more}.`;
  });
  return { reasons, notes, durationMs: Math.round(performance.now() - began) };
}

function* batchesOf(changes: readonly FileChange[]): Generator<FileChange[]> {
  let [batch, bytes] = [[] as FileChange[], 0];
  for (const change of changes) {
    if (!PARSED_OUTSIDE.includes(languageOf(change.path) ?? "")) {
      yield [change];
      continue;
    }
    batch.push(change);
    bytes += change.after?.bytes.length ?? 0;
    if (bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  yield batch;
}

/** The findings as evidence, for when no criterion has run. The tree is not walked, so the revision is of the edited files alone. */
export function syntaxEvidence(
  { reasons, notes, durationMs }: SyntaxFindings,
  changes: readonly FileChange[],
): Evidence[] {
  if (notes.length === 0) return [];
  const revision = revisionAfter(revisionOf(new Map()), changes).id;
  const outcome = reasons.length === 0 ? "passed" : "failed";
  return [
    {
      criterion: "(syntax)",
      revision,
      outcome,
      output: "",
      summary: notes.join("\n"),
      durationMs,
      isolation: "none",
      notes,
    },
  ];
}

function textOf(version: FileVersion | null | undefined): string | undefined {
  return version && version.mode !== "link" ? decodeText(version.bytes)?.text : undefined;
}

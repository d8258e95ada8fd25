import type { Action, Contract } from "@cape-r/contract-ir";
import type { MissionEvent } from "@cape-r/executor";
import { noteWarnings, showEvidence } from "./show-verdict.js";
import { note, oneLine, paint, plain, plainName } from "./terminal.js";

const LABEL_WIDTH = 10;
const MARGIN = " ".repeat(LABEL_WIDTH);

type Colour = Parameters<typeof paint>[0];

function step(label: string, text: string, colour: Colour = "bold"): void {
  note(paint(colour, label.padEnd(LABEL_WIDTH), process.stderr) + text.trimEnd().replaceAll("\n", `\n${MARGIN}`));
}

function describeContract({ goal, scope, criteria }: Contract): string {
  const rules = (["write", "deny", "hide"] as const).flatMap((key) => {
    const globs = (scope[key] ?? []).filter((glob) => key !== "write" || glob !== "**");
    return globs.length > 0 ? `${key}: ${globs.join(", ")}` : [];
  });
  const proofs = criteria.map(
    (criterion) => `proof: ${"run" in criterion ? criterion.run : `keeps the API of ${criterion.keepsApi}`}`,
  );
  return plain([goal, ...rules, ...proofs].join("\n"));
}

type EventOf<Type> = Extract<MissionEvent, { type: Type }>;
type Follower = (event: MissionEvent) => void;
type Reasons = readonly { code: string; message: string }[];

/** Writes a mission to standard error as it happens: one line for each step, or with `verbose` all of it. */
export function followMission({ verbose = false }: { verbose?: boolean } = {}): Follower {
  const followStep = verbose ? inFull() : inBrief();
  return (event) => {
    followStep(event);
    switch (event.type) {
      case "started":
        step("contract", describeContract(event.contract));
        step(
          event.resumed ? "resume" : "snapshot",
          `${event.files} ${event.files === 1 ? "file" : "files"}, mission ${event.id}`,
        );
        return noteWarnings(event.warnings);
      case "unconfined":
        return noteWarnings([event.message]);
      case "baseline":
        for (const evidence of event.evidence) {
          const summary = evidence.outcome === "passed" ? "" : plain(evidence.summary);
          step("evidence", `${showEvidence(evidence)}\n${summary}`);
        }
        return;
      case "proposer": {
        const why = event.reason && (verbose ? plain(event.reason) : brief(event.reason));
        return step("proposer", `${brief(`${event.name}, with ${event.model}`)}${why ? `: ${why}` : ""}`);
      }
      case "screened":
        return step(
          "screen",
          `${event.kept} of ${event.drafts} drafts kept, in ${(event.durationMs / 1000).toFixed(1)} s`,
        );
      case "written":
        return step("write", plainName(event.paths.join(", ")), "green");
    }
  };
}

function inBrief(): Follower {
  let hasBaseline = false;
  let turn: EventOf<"proposing"> | undefined;

  const edit = ({ paths = [] }: { paths?: string[] }, verdict: string, colour: Colour): void => {
    const place = turn && paths.every((path) => path === turn?.path) ? describeTurn(turn) : brief(paths.join(", "));
    step(labelOf(turn), place ? `${place}: ${verdict}` : verdict, colour);
  };

  return (event) => {
    switch (event.type) {
      case "check-started":
        // The first checks can take minutes. Later ones are part of a step.
        return hasBaseline ? undefined : showCheck(event);
      case "baseline":
        hasBaseline = true;
        return;
      case "proposer":
      case "step":
      case "proposing":
        turn = event.type === "proposing" ? event : undefined;
        return;
      case "acted": {
        const refusal = event.ok ? "" : `: refused, ${briefReason(event.reasons)}`;
        return showAction(event, brief(describeAction(event.action)) + refusal);
      }
      case "rejected":
        return edit(event, `rejected, ${briefReason(event.reasons)}`, "red");
      case "committed": {
        const outcomes = event.evidence.map(
          ({ criterion, outcome }) => `${criterion} ${outcome === "passed" ? outcome : "still failing"}`,
        );
        return edit(event, brief(["committed", ...outcomes].join(", ")), "green");
      }
    }
  };
}

function inFull(): Follower {
  let heading: (() => void) | undefined;
  let midLine = false;

  return (event) => {
    // A turn that comes to nothing is not worth a line, so its heading waits for what follows.
    const isNews =
      event.type === "text" ? event.text : !["proposer", "step", "proposing", "written"].includes(event.type);
    if (isNews) heading?.();
    if (event.type !== "text" || event.text) heading = undefined;
    if (event.type === "text") {
      for (const piece of plain(event.text).match(/[^\n]*\n|[^\n]+/g) ?? []) {
        process.stderr.write((midLine ? "" : MARGIN) + paint("dim", piece, process.stderr));
        midLine = !piece.endsWith("\n");
      }
      return;
    }
    if (midLine) note("");
    midLine = false;

    switch (event.type) {
      case "check-started":
        return showCheck(event);
      case "proposing":
        heading = () => step(labelOf(event), describeTurn(event), "cyan");
        return;
      case "step":
        heading = () => step("step", plain(`${event.proposer} (${event.level})`), "cyan");
        return;
      case "acted":
        return showAction(event, plain(`${describeAction(event.action)}\n${describeReasons(event.reasons)}`));
      case "rejected":
        return step("reject", plain(`${describeReasons(event.reasons)}\n${event.diff}`), "red");
      case "committed":
        return step("commit", [...event.evidence.map(showEvidence), plain(event.diff)].join("\n"), "green");
    }
  };
}

function showCheck({ criterion, on }: EventOf<"check-started">): void {
  step("check", plain(`${criterion} on ${on === "baseline" ? "the tree as it is" : "a candidate"}`));
}

function showAction({ action: { kind }, ok }: EventOf<"acted">, text: string): void {
  step(kind === "STATE_UPDATE" ? "note" : kind.toLowerCase(), text, ok ? "cyan" : "red");
}

function labelOf(turn: EventOf<"proposing"> | undefined): string {
  return turn?.attempt ? `repair ${turn.attempt}` : "edit";
}

function describeTurn({ symbol, path, strategy, level }: EventOf<"proposing">): string {
  return `${brief(symbol ? `${symbol} in ${path}` : path)} (${plain(strategy)}, ${level})`;
}

function describeAction({ kind, ...fields }: Action): string {
  return Object.entries(fields)
    .map(([name, field]) => (typeof field === "string" ? field : `${name} ${JSON.stringify(field)}`))
    .join(" ");
}

function describeReasons(reasons: Reasons = []): string {
  return reasons.map(({ code, message }) => `${code}: ${message}`).join("\n");
}

/** A message opens with what is wrong and where. The rest is for the model. */
function briefReason(reasons: Reasons = []): string {
  return brief(describeReasons(reasons.slice(0, 1)).split("\n", 2).join(" "));
}

function brief(text: string): string {
  return plain(oneLine(text));
}

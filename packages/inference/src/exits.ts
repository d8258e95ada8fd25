import { createHash } from "node:crypto";
import { type ExitLevel, type GateKind, GROUP_COUNT, groupsAt, parseLevel } from "@cape-r/depth-router";
import type { Calibration, GateCertificate } from "./calibration/calibration-file.js";
import type { OpenGate } from "./decoding/exits.js";
import { InferenceError } from "./errors.js";
import type { Manifest } from "./export/manifest.js";
import type { Judge } from "./judge.js";
import type { OwnDigests } from "./own-exits.js";
import type { Request } from "./requests.js";

export const GATE_LEVELS = ["L0", "L1"] as const;

/** How deep a call reads, whether a bridge lets its tokens go on above that, and what may let them out. */
export interface DepthPlan {
  /** In groups. */
  depth: number;
  bridged: boolean;
  gate?: OpenGate;
}

/** What a call may ask a gate about. */
export interface Asking {
  kind?: GateKind;
  writes?: boolean;
}

/** What a loaded model has at its exits, and so how deep each call has to go. */
export class Exits {
  calibration?: Calibration;
  /** What was certified while there was no calibration to keep it in. */
  unsaved: GateCertificate[] = [];

  constructor(
    private readonly manifest: Manifest,
    public judge: Judge,
    readonly own: OwnDigests,
  ) {}

  /** Those of the gate in use. */
  get certificates(): GateCertificate[] {
    return (this.calibration?.gates ?? this.unsaved).filter(({ gate, level }) => gate === this.nameAt(level));
  }

  /** Names all that decides what the depths answer. */
  get source(): string {
    const { digest, precision } = this.manifest;
    const heads = GATE_LEVELS.map((level) => this.own.head.get(groupsAt(level)) ?? this.calibration?.bridges.digest);
    const hash = createHash("sha256").update(JSON.stringify([digest, precision, heads]));
    return hash.digest("hex").slice(0, 16);
  }

  /** What a gate's certificate is kept under. It says nothing of another head's answers. */
  nameAt(level: ExitLevel, { name }: Judge = this.judge): string {
    const head = this.own.head.get(groupsAt(level));
    return head ? `${name} on head-${head}` : name;
  }

  isBridged(level: ExitLevel): boolean {
    return this.own.bridge.has(groupsAt(level)) || this.calibration?.bridges.state === true;
  }

  /**
   * `kind` names the gate that may let this call out early. With none, every token goes to the top. A call that `writes`
   * takes some of its tokens there unasked, and so can use a gate only over a state bridge.
   */
  plan({ depth: asked = "L2", exit }: Request, { kind, writes }: Asking): DepthPlan {
    const depth = typeof asked === "object" ? asked.groups : groupsAt(parseLevel(asked) ?? "L2");
    if (exit !== "gated" || depth === GROUP_COUNT) return { depth, bridged: false };
    const level = GATE_LEVELS.find((each) => groupsAt(each) === depth);
    if (!level) {
      const message = `Only groups 8 and 12 have a gate. To stop at group ${depth}, ask for a hard exit.`;
      throw new InferenceError("invalid-option", message);
    }
    const bridged = this.isBridged(level);
    const { threshold } =
      this.certificates.find((each) => each.open && each.kind === kind && each.level === level) ?? {};
    if (kind && typeof threshold === "number" && (bridged || !writes)) {
      return { depth, bridged, gate: { judge: this.judge, kind, level, threshold, bridged } };
    }
    return { depth: bridged ? depth : GROUP_COUNT, bridged };
  }
}

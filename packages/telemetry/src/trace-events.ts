import type { MissionEvent } from "@cape-r/executor";
import type { Span } from "@opentelemetry/api";
import { markFailed } from "./conventions.js";
import type { Scope } from "./trace-model.js";

/** Turns a mission's events into a span for each check, and marks on the mission's own span. */
export function traceEvents(
  mission: Span,
  { tracer, parent }: Scope,
): { follow(event: MissionEvent): void; end(): void } {
  const checks = new Map<string, Span>();

  const follow = (event: MissionEvent): void => {
    switch (event.type) {
      case "started":
        mission.setAttributes({ "cape_r.mission.id": event.id, "cape_r.mission.resumed": event.resumed });
        break;
      case "check-started": {
        const attributes = {
          "gen_ai.operation.name": "execute_tool",
          "gen_ai.tool.name": event.criterion,
          "gen_ai.tool.type": "function",
          "cape_r.check.on": event.on,
        };
        const span = tracer.startSpan(`execute_tool ${event.criterion}`, { attributes }, parent);
        checks.set(`${event.on} ${event.criterion}`, span);
        break;
      }
      case "check-finished": {
        const key = `${event.on} ${event.criterion}`;
        const span = checks.get(key);
        if (!span) break;
        const { outcome, exitCode, isolation } = event.evidence;
        span.setAttributes({
          "cape_r.check.outcome": outcome,
          "cape_r.check.isolation": isolation,
          "process.exit.code": exitCode,
        });
        // A check that fails has done its job. One that runs out of time has not.
        if (outcome === "timeout") markFailed(span, "timeout");
        span.end();
        checks.delete(key);
        break;
      }
      case "proposer":
        // Its reason may quote a check's output.
        mission.addEvent("cape_r.proposer", { "cape_r.proposer": event.name, "gen_ai.request.model": event.model });
        break;
      case "acted":
        mission.addEvent("cape_r.acted", { "cape_r.action": event.action.kind, "cape_r.accepted": event.ok });
        break;
      case "committed":
        mission.addEvent("cape_r.committed");
        break;
      case "rejected":
        mission.addEvent("cape_r.rejected", { "cape_r.reasons": event.reasons.map(({ code }) => code) });
        break;
      case "written":
        mission.addEvent("cape_r.written", { "cape_r.files": event.paths.length });
        break;
    }
  };

  const end = (): void => {
    for (const span of checks.values()) {
      markFailed(span, "interrupted");
      span.end();
    }
  };
  return { follow, end };
}

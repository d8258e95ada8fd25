import type { MissionEvent } from "@cape-r/executor";
import type { ServerContext } from "@modelcontextprotocol/server";

/** Clients time a call out unless it shows progress, and one check or one prompt can take minutes. */
const HEARTBEAT_MS = 5000;

export interface Progress {
  onEvent(event: MissionEvent): void;
  stop(): void;
}

/** Reports a call's steps to a client that asked for them. The total is never known. */
export function progressOf({ mcpReq }: ServerContext): Progress {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return { onEvent() {}, stop() {} };
  let [progress, message] = [0, "Waiting."];
  const send = (): void => {
    if (mcpReq.signal.aborted) return;
    const params = { progressToken, progress: ++progress, message };
    // A client that has gone aborts the call, so there is nothing to do about a report that it missed.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => undefined);
  };
  const heartbeat = setInterval(send, HEARTBEAT_MS);
  return {
    onEvent(event) {
      const step = describe(event);
      if (step === undefined) return;
      message = step;
      send();
    },
    stop: () => clearInterval(heartbeat),
  };
}

export function describe(event: MissionEvent): string | undefined {
  switch (event.type) {
    case "started":
      return `Mission ${event.id} has ${event.resumed ? "resumed" : "started"}.`;
    case "check-started":
      return `Running ${event.criterion}${event.on === "baseline" ? " without the edit" : ""}.`;
    case "proposer":
      return event.reason && `${event.model} goes on, in ${event.name} mode. ${event.reason}`;
    case "step":
      return "The model is choosing its next action.";
    case "proposing":
      return `Writing an edit to ${event.path}.`;
    case "committed":
      return "An edit was accepted.";
    case "rejected":
      return `An edit was rejected: ${event.reasons.map(({ code }) => code).join(", ")}.`;
    case "written":
      return "The change is in the tree.";
    case "unconfined":
      return event.message;
    default:
      return undefined;
  }
}

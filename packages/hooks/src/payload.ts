import { HookError } from "./errors.js";

/** The fields that Claude Code and Codex both send. They add others from release to release, which are ignored. */
export interface Payload {
  event: string;
  session: string;
  cwd: string;
  tool: string;
  input: Record<string, unknown>;
  /** Whether the agent is still working because a Stop hook sent it back. */
  wasSentBack: boolean;
  /** Whether it is in plan mode, where it may edit nothing. */
  isPlanning: boolean;
}

export function readPayload(given: string | object): Payload {
  let value: unknown = given;
  try {
    if (typeof given === "string") value = JSON.parse(given.replace(/^\ufeff/, ""));
  } catch {
    value = undefined;
  }
  const fields: Record<string, unknown> = Object(value);
  const text = (key: string): string | undefined => (typeof fields[key] === "string" ? fields[key] : undefined);
  const event = text("hook_event_name");
  if (event === undefined || (event === "PreToolUse" && text("tool_name") === undefined)) {
    const expected = "Standard input must be the JSON that Claude Code or Codex gives a hook";
    throw new HookError("bad-payload", `${expected}, with hook_event_name, and tool_name for a tool.`);
  }
  return {
    event,
    session: text("session_id") ?? "",
    cwd: text("cwd") ?? process.cwd(),
    tool: text("tool_name") ?? "",
    input: Object(fields.tool_input),
    wasSentBack: fields.stop_hook_active === true,
    isPlanning: fields.permission_mode === "plan",
  };
}

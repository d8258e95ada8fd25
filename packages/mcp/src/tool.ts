import type { MissionEvent } from "@cape-r/executor";
import type { CallToolResult, McpServer, ServerContext, ToolAnnotations } from "@modelcontextprotocol/server";
import type { z } from "zod";
import { codeOf } from "./errors.js";
import { progressOf } from "./progress.js";
import type { Session } from "./session.js";

/** One call of a tool. */
export interface Call {
  session: Session;
  /** Aborted when the client cancels, or leaves. */
  signal: AbortSignal;
  onEvent(event: MissionEvent): void;
}

interface Definition<Input extends z.ZodObject> {
  title: string;
  description: string;
  input: Input;
  output: z.ZodObject;
  annotations: ToolAnnotations;
  run(input: z.output<Input>, call: Call): Promise<object>;
}

export type Tool = (server: McpServer, name: string, session: Session) => void;

/** Gives a tool what all have: a structured result, progress, cancellation, and errors that a model can act on. */
export function tool<Input extends z.ZodObject>(definition: Definition<Input>): Tool {
  const { input, output, run, ...description } = definition;
  return (server, name, session) => {
    const handle = async (args: unknown, context: ServerContext): Promise<CallToolResult> => {
      const { onEvent, stop } = progressOf(context);
      try {
        const result = await session.track(
          run(args as z.output<Input>, { session, signal: context.mcpReq.signal, onEvent }),
        );
        const text = JSON.stringify(result);
        return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) };
      } catch (error) {
        // Some clients hold even an error's structured content to the output schema, so it has none.
        const message = error instanceof Error ? error.message : String(error);
        const text = JSON.stringify({ error: { code: codeOf(error), message } });
        return { isError: true, content: [{ type: "text", text }] };
      } finally {
        stop();
      }
    };
    server.registerTool(name, { ...description, inputSchema: input as z.ZodObject, outputSchema: output }, handle);
  };
}

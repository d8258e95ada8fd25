export { createMcpServer, serveMcp } from "./server.js";
export type { McpOptions } from "./session.js";

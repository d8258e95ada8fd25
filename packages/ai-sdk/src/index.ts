export { type Delegated, type DelegationOptions, type DelegationTools, delegationTools } from "./delegation-tools.js";
export type { ServerKind } from "./dialect.js";
export { type EditTool, type EditToolOptions, editTools } from "./edit-tools.js";
export { ModelError } from "./errors.js";
export { type AdapterOptions, fromLanguageModel } from "./model.js";
export { fromServer, type ServerOptions } from "./server.js";

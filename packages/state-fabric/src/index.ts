export type { CodeIndex, QueryOptions, Reached, SearchOptions } from "./code-index/code-index.js";
export type { Reference } from "./code-index/references.js";
export type { IndexedSymbol } from "./code-index/source-cache.js";
export { FabricError, type FabricErrorCode } from "./errors.js";
export type { EndStatus, LoggedEvent, Observation, Routing, StoredChange, Task, Transaction, Usage } from "./events.js";
export {
  type ApplyOptions,
  applyOnRecord,
  type Fabric,
  type MissionOptions,
  type OpenOptions,
  openFabric,
  type UndoOptions,
} from "./fabric.js";
export type { Collected, GcOptions } from "./gc.js";
export type { Ending, Mission } from "./mission.js";
export { type CheckOptions, checkReceipt, type ReceiptCheck } from "./receipt/check.js";
export type { ReceiptProblem } from "./receipt/mismatch.js";
export { parseReceipt, type Receipt } from "./receipt/receipt.js";
export { currentEvidence, type MissionState } from "./state.js";
export { hasRecord, resetRecord } from "./store.js";
export type { MissionSummary } from "./summary.js";

export { withCauses, withCausesIn } from "./causes.js";
export { type Reading, readRun } from "./reading.js";
export { countDiagnostics, summariseFailure } from "./summary.js";

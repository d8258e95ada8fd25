export { withCauses } from "./causes.js";
export { readTestReport, type TestReport } from "./report.js";
export { countDiagnostics, summariseFailure } from "./summary.js";

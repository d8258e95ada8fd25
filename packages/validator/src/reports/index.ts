export { withCauses } from "./causes.js";
export { readNamedTests } from "./named-tests.js";
export { readTestReport, type TestReport } from "./report.js";
export { countDiagnostics, summariseFailure } from "./summary.js";

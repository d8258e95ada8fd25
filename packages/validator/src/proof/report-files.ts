import { quoted } from "../focus/narrow.js";
import type { ReportFile } from "../reports/junit.js";

/** Where reports are written, and the folders not to look in, as tests for `find`. */
export interface ReportPlaces {
  readonly files: readonly string[];
  readonly skipped: readonly string[];
}

const NEVER = ["-name node_modules", "-name .git"];
const matching = (pattern: string): string => `-path ${quoted(pattern)}`;

/** Maven's and Gradle's. A project may keep such files as data for its tests, and a build copies those. */
export const JVM_REPORTS: ReportPlaces = {
  files: ["*/surefire-reports/TEST-*.xml", "*/failsafe-reports/TEST-*.xml", "*/test-results/*TEST-*.xml"].map(matching),
  skipped: [
    ...NEVER,
    ...["*/src/main", "*/src/test", "*/src/it", "*/build/resources", "*/build/tmp"].map(matching),
    `-type d ${matching("*/target/*")} ! -name '*-reports'`,
  ],
};

/** The places that a criterion's `report` names. */
export function placesOf(report: string): ReportPlaces {
  return { files: [matching(`./${report.replace(/[[?]/g, "\\$&").replaceAll("**/", "*")}`)], skipped: NEVER };
}

/**
 * A script that runs a command and hands back its reports on the side output, each as NUL, path, NUL, text. It first
 * removes those that the candidate came with, so none can be from an earlier run, from git or from the edit.
 */
export function collecting(command: string, { files, skipped }: ReportPlaces): string {
  const find = `find . \\( ${skipped.join(" -o ")} \\) -prune -o \\( ${files.join(" -o ")} \\)`;
  // Surefire lists the JVM's properties for each class, which is most of what it writes.
  const send = String.raw`for file do printf '\0%s\0' "$file"; grep -av '^ *<property [^<]*/>$' "$file"; done`;
  return [
    `kept=$(${find} ! -type d -exec /bin/sh -c 'rm -f "$@" || echo kept' sh {} + 2>/dev/null)`,
    `/bin/sh -c ${quoted(command)} 4>&-`,
    "status=$?",
    `[ -n "$kept" ] || ${find} -type f -exec /bin/sh -c ${quoted(send)} sh {} + >&4 2>/dev/null`,
    "exit $status",
  ].join("\n");
}

/** The files in the side output of such a script, in the order of their paths. */
export function reportFilesIn(sideOutput = ""): ReportFile[] {
  const files = [...sideOutput.matchAll(/\0\.\/([^\0]*)\0([^\0]*)/g)].map(([, path = "", text = ""]) => ({
    path,
    text,
  }));
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

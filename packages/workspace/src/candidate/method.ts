import { remove, statOf, textOf } from "./paths.js";
import { runProcess } from "./run-process.js";
import { probeStage } from "./stage.js";
import { scratchFolder } from "./store.js";
import type { View } from "./view.js";

/** From most to least preferred. The second is for bubblewrap before 0.11, and trees that cannot be overlaid. */
export type Method = "overlay" | "confined-copy" | "copy";

const APPARMOR_RULE = "kernel.apparmor_restrict_unprivileged_userns";
/** Under that rule a namespace is made, but with no capabilities, so bubblewrap fails at the first step that needs one. */
const WITHOUT_CAPABILITIES =
  /setting up [ug]id map: Permission denied|Failed RTM_NEW(?:ADDR|LINK): Operation not permitted/;

/** Trying a method costs a process, so the one that worked is remembered for the latest set of mounts. */
let proven: { key: string; method: Method } | undefined;

/** The best method that works here, and if that is no sandbox, why. */
export async function chooseMethod(view: View): Promise<{ method: Method; why?: string }> {
  if (process.platform !== "linux") return { method: "copy", why: "bubblewrap runs only on Linux" };
  const key = JSON.stringify(view);
  if (proven?.key === key) return proven;
  // In a user namespace, an overlay cannot write to the files of another user.
  const isOwn = statOf(view.root)?.uid === process.getuid?.();
  const method = isOwn && !(await failureOf(view, true)) ? "overlay" : "confined-copy";
  const why = method === "overlay" ? undefined : await failureOf(view, false);
  if (why !== undefined) return { method: "copy", why };
  proven = { key, method };
  return proven;
}

async function failureOf(view: View, overlays: boolean): Promise<string | undefined> {
  const scratch = scratchFolder();
  try {
    const job = { command: ":", hidden: [], scratch, timeoutMs: 30_000, signal: undefined };
    const { exitCode, output } = await runProcess({ ...job, ...probeStage(view, scratch, overlays) });
    if (exitCode === 0) return undefined;
    return whyStopped(output, textOf(`/proc/sys/${APPARMOR_RULE.replace(".", "/")}`));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === "ENOENT" ? "bubblewrap is not installed" : message;
  } finally {
    remove(scratch);
  }
}

/** What bubblewrap's complaint means. `rule` is the value of AppArmor's setting, if it can be read. */
export function whyStopped(output: string, rule: string | undefined): string {
  const said = `bubblewrap cannot start (${output.trim().split("\n")[0]})`;
  if (!WITHOUT_CAPABILITIES.test(output) || rule?.trim() === "0") return said;
  const cause = rule === undefined ? "On Ubuntu 24.04 and later that is" : "That is";
  return `${said}. ${cause} AppArmor's rule ${APPARMOR_RULE}: load the profile bwrap-userns-restrict, from the package apparmor-profiles, or set the rule to 0 with sysctl`;
}

import { defaultBounds } from "@cape-r/workspace";
import { QueueError } from "./errors.js";
import type { Job } from "./job.js";
import { liesUnder, repositoryMistake } from "./repository.js";

/** What a worker's operator lets a job ask for. Whatever is not listed is refused. */
export interface Allowed {
  /** Repositories, or the addresses or folders that they lie under. */
  repos: readonly string[];
  /** Set-up commands, word for word, or `*` for any. They run outside the sandbox, with the worker's rights. */
  setup?: readonly string[] | undefined;
  /** Whether a contract may give its checks or its own `setup` the network. */
  network?: boolean | undefined;
  /** Variables that the set-up command gets, and that a contract may pass to its checks. */
  env?: readonly string[] | undefined;
  /** Paths that a contract may show its checks, spelt as the contract spells them. */
  read?: readonly string[] | undefined;
}

export function checkAllowed(allowed: Allowed | undefined): void {
  const lists = [allowed?.repos, allowed?.setup ?? [], allowed?.env ?? [], allowed?.read ?? []];
  if (!lists.every(Array.isArray) || !allowed?.repos.length) {
    const advice = "Give `allow.repos` at least one address or folder. `setup`, `env` and `read` are lists too.";
    throw new QueueError("bad-option", `A worker must be told what it may fetch and run. ${advice}`);
  }
  for (const place of allowed.repos) {
    const mistake = repositoryMistake(place);
    if (mistake) throw new QueueError("bad-option", `An allowed repository ${mistake}.`);
  }
}

/** Throws unless all that the job asks for is allowed. Nothing has been fetched or run yet. */
export function admit({ repo, setup, contract }: Job, allowed: Allowed): void {
  // A contract's setup runs in the sandbox, as its checks do, so what needs leave is its grants and not its command.
  const grants = [contract.sandbox, ...(contract.setup ? [contract.setup] : [])];
  const most = defaultBounds();
  const isSetupAllowed = setup === undefined || allowed.setup?.some((command) => ["*", setup].includes(command.trim()));
  const beyond = (key: "env" | "read"): string[] =>
    [...new Set(grants.flatMap((grant) => grant[key]))].filter((each) => !allowed[key]?.includes(each));
  const refused = [
    !allowed.repos.some((place) => liesUnder(repo, place)) && `the repository ${repo} (--allow-repo)`,
    !isSetupAllowed && `the set-up command ${JSON.stringify(setup)} (--allow-setup)`,
    grants.some(({ network }) => network) && !allowed.network && "the network (--allow-network)",
    ...beyond("env").map((name) => `the variable ${name} (--allow-env)`),
    ...beyond("read").map((path) => `the path ${path} (--allow-read)`),
  ].filter(Boolean);
  const raised = (["memoryMB", "processes"] as const).find((bound) => (contract.sandbox[bound] ?? 0) > most[bound]);
  if (raised)
    throw new QueueError("not-allowed", `The worker allows a sandbox.${raised} of at most ${most[raised]}. Lower it.`);
  if (refused.length === 0) return;
  const advice = "Change the job, or start the workers with that flag and submit it again.";
  throw new QueueError("not-allowed", `The worker does not allow ${refused.join(", or ")}. ${advice}`);
}

import { type Command, InvalidArgumentError, Option } from "commander";
import { addCommand, addTreeCommand, collect, interruption, report } from "../command.js";
import { withMissionModels } from "../model-flags.js";
import { depthOption, routerOption } from "../router-flags.js";
import { type JobFlags, job, type SubmitFlags, submit } from "./queue/jobs.js";
import { type WorkerFlags, work } from "./queue/worker.js";

const SUBMIT_HELP = `
Submitting the same job again runs nothing, and shows the first one. Uncommitted work is not part of a job.

Exit status: 0 queued or complete, 1 not complete, 2 bad usage or input, 3 the mission has a question.

Examples:
  cape-r submit "Fix Cart.subtotal" --check "npm test" --setup "npm ci" --redis redis://queue:6379
  cape-r submit --contract mission.yaml --commit main --wait --patch ../fix.patch --receipt receipt.json`;

const JOB_HELP = `
Exit status: 0 complete, 1 not complete or not ended, 2 bad usage or input, 3 the mission has a question.

Example:
  cape-r job job-6f1ed002ab5595859014ebf0951522d9 --wait --patch ../fix.patch`;

const WORKER_HELP = `
A job's checks run in the sandbox. Its set-up command does not, so allow only what you would run yourself.
Ctrl-C or SIGTERM hands the running job back to the queue.

Example:
  cape-r worker --redis redis://queue:6379 --allow-repo https://git.example.com/shop --allow-setup "npm ci"`;

export function addQueueCommands(program: Command): void {
  const submitting = addTreeCommand(program, "submit", "queue a mission on a pushed commit, for a worker to carry out")
    .argument("[goal]", "what to do, in plain words")
    .option("--contract <file>", "the contract, in YAML or JSON; - is standard input")
    .option("--check <command>", "a command that must pass; may be repeated", collect)
    .option("--remote <where>", "where workers fetch from: a remote's name, a URL or a path", "origin")
    .option("--commit <ref>", "the commit to start from", "HEAD")
    .option("--setup <command>", "what makes a fresh checkout ready for its checks")
    .option("--again", "run it afresh, even if the same job has a result")
    .addHelpText("after", SUBMIT_HELP);
  withResult(withQueue(submitting)).action(async (goal: string | undefined, flags: SubmitFlags) =>
    report(await submit(goal, flags), flags),
  );

  const showing = addCommand(program, "job", "show a submitted job and its result, or count the queue's jobs")
    .argument("[id]", "what `cape-r submit` printed")
    .addHelpText("after", JOB_HELP);
  withResult(withQueue(showing)).action(async (id: string | undefined, flags: JobFlags) =>
    report(await job(id, flags), flags),
  );

  const working = addCommand(program, "worker", "load the model once, and carry out submitted jobs until stopped");
  withMissionModels(withQueue(working))
    .addOption(depthOption())
    .addOption(routerOption())
    .requiredOption("--allow-repo <where>", "a repository, or a URL or folder above some; may be repeated", collect)
    .option("--allow-setup <command>", "a set-up command, word for word, or * for any; may be repeated", collect)
    .option("--allow-network", "let a contract give its checks the network")
    .option("--allow-env <name>", "a variable for set-up, and for checks that ask; may be repeated", collect)
    .option("--allow-read <path>", "a path that a contract may show its checks; may be repeated", collect)
    .option("--setup-seconds <n>", "the time for the fetch, and again for set-up (default: 600)", seconds)
    .option("--lease-seconds <n>", "how long a silent worker keeps its job (default: 30)", seconds)
    .addHelpText("after", WORKER_HELP)
    .action(async (flags: WorkerFlags) => report(await work(flags, interruption()), flags));
}

function withQueue(command: Command): Command {
  const redis = new Option("--redis <url>", "a redis:// or rediss:// URL, or a socket's path").env("CAPE_REDIS");
  return command.addOption(redis.makeOptionMandatory()).option("--queue <name>", "which queue (default: cape-r)");
}

function withResult(command: Command): Command {
  return command
    .option("--wait", "wait for the result")
    .addOption(new Option("--patch <file>", "wait, and save the result's patch").implies({ wait: true }))
    .addOption(new Option("--receipt <file>", "wait, and save the result's receipt").implies({ wait: true }));
}

function seconds(text: string): number {
  if (/^[1-9]\d{0,4}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number of seconds, such as 60.");
}

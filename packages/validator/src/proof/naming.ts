import { smallText } from "../tree.js";

const LAUNCHER = String.raw`\w+=\S*|env|node|npx|bunx|exec|pnpm|yarn|cross-env|uv|poetry|run|timeout|\d+s?`;
/** Flags that take no value. After any other, as in `uv run --with pytest`, a runner's name may not be the command. */
const BARE_FLAG = String.raw`--|-[sy]|--(?:[\w-]+=\S+|(?:no|experimental)-[\w-]+|yes|silent|frozen|locked|offline)`;
const LAUNCH = String.raw`^[\s(]*(?:(?:${LAUNCHER}|${BARE_FLAG})\s+)*(?:\S*/)?`;
const PYTHON = String.raw`(?:python[\d.]*|coverage run)(?: -[A-Za-z]+)* -m`;
const runner = (program: string): RegExp => new RegExp(String.raw`${LAUNCH}(?:${program})(?=$|[\s)])`);

/** The runners that do not name every test unless asked, the flag that asks, and what shows that it is not wanted. */
const QUIET: readonly { call: RegExp; flag: string; unless?: RegExp; config?: RegExp }[] = [
  { call: runner(`(?:${PYTHON} )?pytest`), flag: "-rpXfE", unless: /no:terminal|-rpXfE/ },
  { call: runner(`${PYTHON} unittest(?: discover)?`), flag: "-v" },
  // This flag would replace the project's reporters, and one of those may decide the exit status.
  {
    call: runner(String.raw`vitest(?:\.mjs)?(?: run)?`),
    flag: "--reporter=verbose",
    unless: /--reporter|--config| -c /,
    config: /reporters/,
  },
  { call: runner(String.raw`jest(?:\.js)?`), flag: "--verbose" },
  // It would cancel the rest at the first failure, and which tests had run by then is chance.
  {
    call: runner(String.raw`cargo(?: \+\S+)? nextest run`),
    flag: "--no-fail-fast",
    unless: /fail-fast|--max-fail|--n?ff\b/,
  },
];
const VITEST_CONFIGS = ["vitest", "vite"].flatMap((tool) =>
  ["js", "ts", "mjs", "mts", "cjs", "cts"].map((extension) => `${tool}.config.${extension}`),
);
const SCRIPT_CALL =
  /^\s*(?:\w+=\S*\s+)*(npm|pnpm|yarn)(?: -s| --silent)?(?: run(?: -s)?)? ([\w:.-]+)( --(?= ))?(?=\s*$|(?<= --) )/;

/**
 * A command that runs the same tests and has its runner name those that pass. Where a pipe, a file or a substitution
 * takes the output, more of it could change the result, so the command is left as it is.
 */
export function namingTests(root: string, command: string): string {
  const steps = stepsOf(command);
  if (!steps) return command;
  const flagFor = (step: string): { flag: string; at: number } | undefined => {
    const { call, flag, unless, config } = QUIET.find(({ call }) => call.test(step)) ?? {};
    const isUnwanted =
      unless?.test(step) || (config && VITEST_CONFIGS.some((path) => config.test(smallText(root, path))));
    return call && flag && !isUnwanted ? { flag, at: call.exec(step)?.[0].length ?? 0 } : undefined;
  };
  const flagForScript = (step: string): { flag: string; at: number } | undefined => {
    const [call = "", manager, name = "", dashes] = SCRIPT_CALL.exec(step) ?? [];
    if (!manager || /\bcd /.test(command)) return undefined;
    // A package manager adds its arguments to the end of the script, so that must be an open list of the runner's.
    const script = scriptIn(root, name);
    const last = stepsOf(script)?.at(-1)?.text ?? "";
    const isOpen = !/[;&\n]\s*$/.test(script) && !/ -- |[)#]/.test(last);
    const flag = isOpen ? flagFor(last + step.slice(call.length))?.flag : undefined;
    return flag ? { flag: manager === "npm" && !dashes ? `-- ${flag}` : flag, at: call.length } : undefined;
  };
  return steps.reduceRight((text, { start, text: step }) => {
    const found = flagFor(step) ?? flagForScript(step);
    return found ? `${text.slice(0, start + found.at)} ${found.flag}${text.slice(start + found.at)}` : text;
  }, command);
}

/** Whether a command's output is all there is to see: nothing else takes it. */
export function printsDirectly(command: string): boolean {
  return stepsOf(command) !== undefined;
}

/** The simple commands, with what is quoted blanked out. There are none if anything takes their output. */
export function stepsOf(command: string): { start: number; text: string }[] | undefined {
  if (/`|\$\(/.test(command.replace(/'[^']*'/g, ""))) return undefined;
  const bare = command.replace(/'[^']*'|"(?:[^"\\]|\\.)*"|\\.|2>&1/gs, (text) => "_".repeat(text.length));
  if (/[<>]|(?<!\|)\|(?!\|)/.test(bare)) return undefined;
  return [...bare.matchAll(/[^;&|\n]+/g)].map(({ 0: text, index }) => ({ start: index, text }));
}

function scriptIn(root: string, name: string): string {
  try {
    return String(JSON.parse(smallText(root, "package.json")).scripts[name] ?? "");
  } catch {
    return "";
  }
}

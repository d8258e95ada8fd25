import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type Contract, parseContract } from "@cape-r/contract-ir";
import { ExecutorError } from "../errors.js";

const CONTRACT_FILES = ["contract.yaml", "contract.yml", "contract.json"];
/** The most that `parseContract` takes. A larger file is refused unread. */
const MAX_CONTRACT_BYTES = 1 << 20;
const ADVICE = "A mission set is a folder of repositories, each with a contract.yaml.";

/** A repository and what is to be done in it. */
export interface NamedMission {
  name: string;
  root: string;
  contract: Contract;
}

/** The missions of a set, in order of name: each folder in it is a repository with a contract at its top. */
export async function readMissionSet(folder: string): Promise<NamedMission[]> {
  const names = await readdir(folder).catch(({ code }: NodeJS.ErrnoException) => {
    throw new ExecutorError("unreadable", `Cannot list ${folder} (${code}). ${ADVICE}`);
  });
  const missions: NamedMission[] = [];
  for (const name of names.sort()) {
    const root = join(folder, name);
    // The trailing slash holds only for a folder, or a link to one.
    if (name.startsWith(".") || name === "node_modules" || !existsSync(`${root}/`)) continue;
    missions.push({ name, root, contract: await contractOf(root) });
  }
  if (missions.length === 0) throw new ExecutorError("no-missions", `${folder} holds no mission. ${ADVICE}`);
  return missions;
}

async function contractOf(root: string): Promise<Contract> {
  const file = CONTRACT_FILES.map((each) => join(root, each)).find(existsSync);
  if (!file) throw new ExecutorError("no-contract", `${root} has no contract. ${ADVICE}`);
  if ((await stat(file)).size > MAX_CONTRACT_BYTES)
    throw new ExecutorError("too-large", `${file} is over ${MAX_CONTRACT_BYTES} bytes. Give a smaller file.`);
  const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    throw new ExecutorError("unreadable", `Cannot read ${file} (${code}). ${ADVICE}`);
  });
  return parseContract(bytes, { source: file, root: resolve(root) });
}

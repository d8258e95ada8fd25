import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Contract, parseContract, scopeRefusal } from "@cape-r/contract-ir";
import { LIMITS } from "@cape-r/edit-ir";
import type { InPlaceOptions } from "@cape-r/validator";
import {
  committedVersions,
  dataFolder,
  type FileEntry,
  type FileVersion,
  readVersion,
  snapshot,
  uncommittedWork,
} from "@cape-r/workspace";

const FORMAT = 1;
const KEPT_MS = 7 * 24 * 3600_000;

/** What an agent has changed, and the contract that it is held to. */
export interface Work extends Pick<InPlaceOptions, "paths" | "before"> {
  contract: Contract;
}

/** The tree and the contract as they were before the agent's turn. */
interface Start {
  contract: Contract;
  files: [path: string, entry: FileEntry][];
  /** It has the bytes of every file but those of `copied`, which are in the session's folder. */
  commit: string | undefined;
  copied: string[];
  /** When it was taken, in milliseconds. Older records lack it. */
  at?: number;
}

interface State {
  format: typeof FORMAT;
  start?: Start;
  /** Whether the tree may hold work of the agent's that has been neither passed nor reported to the user. */
  isOpen: boolean;
  /** How many times in a row the agent has been sent back. */
  blocks: number;
}

/** What is remembered of one agent's session between hooks, each of which is a process of its own. */
export class Session {
  readonly #root: string;
  readonly #folder: string;
  #state: State | undefined;

  constructor(root: string, id: string) {
    this.#root = root;
    this.#folder = join(dataFolder(root, "hooks"), createHash("sha256").update(id).digest("hex").slice(0, 24));
    try {
      const state = JSON.parse(readFileSync(join(this.#folder, "state.json"), "utf8")) as State;
      if (state.format === FORMAT) this.#state = state;
    } catch {
      // A session that has no state is judged against git's last commit, and the agent is told so.
    }
  }

  get state(): Readonly<State> | undefined {
    return this.#state;
  }

  update(changes: Partial<State>): void {
    this.#state = { format: FORMAT, isOpen: false, blocks: 0, ...this.#state, ...changes };
    mkdirSync(this.#folder, { recursive: true });
    const draft = join(this.#folder, `state.${process.pid}`);
    writeFileSync(draft, JSON.stringify(this.#state));
    renameSync(draft, join(this.#folder, "state.json"));
  }

  /** Takes the tree as it is for the user's own. */
  async begin(contract: Contract, signal: AbortSignal | undefined): Promise<void> {
    const [root, at] = [this.#root, Date.now()];
    const revision = await snapshot(root, { previous: { files: new Map(this.#state?.start?.files) }, signal });
    const uncommitted = await uncommittedWork(root, revision);
    const unsaved = uncommitted?.files.map(({ path }) => path) ?? [...revision.files.keys()];
    // A change to a file that may not be written is refused unread, so hidden files are never copied.
    const copied = unsaved.filter(
      (path) => (revision.files.get(path)?.size ?? Infinity) <= LIMITS.fileBytes && !scopeRefusal(contract, path),
    );
    mkdirSync(this.#folder, { recursive: true });
    const unused = new Set(readdirSync(this.#folder));
    const held = new Set(unused);
    for (const path of copied) {
      const name = copyName(revision.files.get(path) as FileEntry);
      if (!held.has(name)) writeFileSync(join(this.#folder, name), readVersion(root, path)?.bytes ?? "");
      unused.delete(name);
    }
    this.update({ start: { contract, files: [...revision.files], commit: uncommitted?.commit, copied, at } });
    for (const name of unused) if (name !== "state.json") rmSync(join(this.#folder, name), { force: true });
    this.#forgetOldSessions();
  }

  /** When `begin` was called, and with which contract. */
  start(): { at: number; contract: Contract } | undefined {
    const { at, contract } = this.#state?.start ?? {};
    return at && contract ? { at, contract: parseContract(contract) } : undefined;
  }

  /** What has changed since `begin`, by whatever means, and the contract as it was then. */
  async work(signal: AbortSignal | undefined): Promise<Work | undefined> {
    const start = this.#state?.start;
    if (!start) return undefined;
    const [root, then, copied] = [this.#root, new Map(start.files), new Set(start.copied)];
    const now = (await snapshot(root, { previous: { files: then }, signal })).files;
    const paths = [...new Set([...then.keys(), ...now.keys()])].filter(
      (path) => then.get(path)?.hash !== now.get(path)?.hash || then.get(path)?.mode !== now.get(path)?.mode,
    );
    const before = async (wanted: readonly string[]): Promise<Map<string, FileVersion>> => {
      const committed = wanted.filter((path) => then.has(path) && !copied.has(path));
      const versions = start.commit ? await committedVersions(root, start.commit, committed) : new Map();
      for (const path of wanted.filter((each) => copied.has(each))) {
        const entry = then.get(path) as FileEntry;
        versions.set(path, { mode: entry.mode, bytes: readFileSync(join(this.#folder, copyName(entry))) });
      }
      return versions;
    };
    return { contract: parseContract(start.contract), paths: paths.sort(), before };
  }

  #forgetOldSessions(): void {
    const all = join(this.#folder, "..");
    for (const folder of readdirSync(all).map((name) => join(all, name))) {
      const usedAt = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - usedAt > KEPT_MS) rmSync(folder, { recursive: true, force: true });
    }
  }
}

const copyName = ({ hash }: FileEntry): string => hash.replace(":", "-");

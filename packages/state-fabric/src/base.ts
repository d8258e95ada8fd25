import { type Contract, isHidden } from "@cape-r/contract-ir";
import { type FileChange, type Revision, uncommittedWork, withLock } from "@cape-r/workspace";
import type { Base } from "./events.js";
import { STORE_LOCK, type Store } from "./store.js";

export interface BaseOptions {
  contract: Contract;
  over?: readonly FileChange[] | undefined;
  /** The base so far, which serves again if the tree has not changed. */
  known?: Base | undefined;
  signal?: AbortSignal | undefined;
}

/** Records the tree as a mission's starting point. `use` must refer to it in the log, or `gc` may sweep it away. */
export function withBase<T>(
  store: Store,
  options: BaseOptions,
  use: (base: Base, revision: Revision) => T | Promise<T>,
): Promise<T> {
  const { contract, over, known, signal } = options;
  const hidden = (path: string): boolean => isHidden(contract, path);
  const work = async (): Promise<T> => {
    const { id, revision } = await store.snapshots.take({ hidden, over, signal });
    if (known?.revision === revision.id) return use(known, revision);
    const git = await uncommittedWork(store.root, revision, { hidden });
    return use({ revision: revision.id, snapshot: id, git }, revision);
  };
  return withLock(store.root, STORE_LOCK, work, signal);
}

import { type Contract, isHidden } from "@cape-r/contract-ir";
import { textOf } from "../protection/parts.js";
import type { Files } from "../reports/paths.js";
import { smallText, statIn } from "../tree.js";
import type { Subject } from "./prover.js";

const MOST_BYTES = 1 << 20;

/** The files that a check sees on a subject. */
export function filesOf(root: string, contract: Contract, { changes, tree }: Subject): Files {
  const laid = new Map(changes.map(({ path, after }) => [path, after]));
  const isShown = (path: string): boolean => !path.startsWith("../") && !isHidden(contract, path);
  const has = (path: string): boolean =>
    (laid.has(path) ? laid.get(path) !== null : statIn(root, path)?.isFile() === true) && isShown(path);
  return {
    paths: () =>
      [...new Set([...tree.files.keys(), ...laid.keys()])].filter((path) => laid.get(path) !== null && isShown(path)),
    has,
    text(path) {
      const version = laid.get(path);
      return !has(path) ? "" : version ? textOf(version) : smallText(root, path, MOST_BYTES);
    },
  };
}

import { parentPort, workerData } from "node:worker_threads";
import { type Contract, isHidden } from "@cape-r/contract-ir";
import type { FileChange } from "@cape-r/workspace";
import { Checker } from "./checker.js";

const { root, contract } = workerData as { root: string; contract: Contract };
const checker = new Checker(root, (path) => isHidden(contract, path));
parentPort?.on("message", (changes: FileChange[]) => parentPort?.postMessage(checker.check(changes)));

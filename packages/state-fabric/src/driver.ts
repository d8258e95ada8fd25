import type Sqlite from "better-sqlite3";
import { FabricError } from "./errors.js";

/**
 * No release of better-sqlite3 is prebuilt for every Node that is supported, so there are two. Version 13 holds its
 * binaries, but crashes without Node-API 10, which came with Node 22.14. 12.9.0 is the last to be built for Node 20, and
 * has no build for 26. Each is optional, so that an install leaves out the one that its Node cannot use.
 */
export async function loadDriver(): Promise<typeof Sqlite> {
  try {
    // @ts-expect-error: it has no types under this name, and the same interface.
    const loaded = Number(process.versions.napi) >= 10 ? import("better-sqlite3-13") : import("better-sqlite3");
    return (await loaded).default;
  } catch (error) {
    const problem = `The SQLite driver for Node ${process.versions.node} does not load (${(error as Error).message}).`;
    const advice =
      "Install CAPE-R again with this Node and its optional dependencies. Before Node 22.14, that needs GitHub or a C++ compiler.";
    throw new FabricError("record-unavailable", `${problem} ${advice}`);
  }
}

import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const HAS_REDIS = spawnSync("redis-server", ["--version"]).status === 0;

/** The settings under which Redis loses nothing that it has acknowledged. */
const DURABLE = ["--appendonly", "yes", "--appendfsync", "always"];

export interface OwnRedis {
  socket: string;
  /** Ends the server as a crash would. */
  kill(): Promise<void>;
  /** Starts it again, on the same socket and files. */
  start(): Promise<void>;
  dispose(): Promise<void>;
}

/** A server of one's own, on a socket in a new folder. It has no port unless the settings give it one. */
export async function startRedis(settings: readonly string[] = DURABLE): Promise<OwnRedis> {
  const folder = mkdtempSync(join(tmpdir(), "cape-redis-"));
  const socket = join(folder, "redis.sock");
  let server: ChildProcess | undefined;
  const killNow = (): void => void server?.kill("SIGKILL");
  process.once("exit", killNow);

  const start = (): Promise<void> =>
    new Promise((resolve, reject) => {
      const args = ["--port", "0", "--unixsocket", socket, "--dir", folder, "--save", "", ...settings];
      server = spawn("redis-server", args, { stdio: ["ignore", "pipe", "inherit"] });
      let log = "";
      server.stdout?.on("data", (chunk) => {
        log += chunk;
        if (/ready to accept connections/i.test(log)) resolve();
      });
      server.on("error", reject).on("exit", () => reject(new Error(`redis-server ended:\n${log}`)));
    });
  const kill = async (): Promise<void> => {
    if (server?.kill("SIGKILL")) await once(server, "exit");
  };
  const dispose = async (): Promise<void> => {
    process.off("exit", killNow);
    await kill();
    rmSync(folder, { recursive: true, force: true });
  };
  await start();
  return { socket, kill, start, dispose };
}

import { execFile } from "node:child_process";
import fs from "node:fs";

/** The paths under a folder whose change time is after `time`, or `undefined` if `find` cannot say. */
export function touchedSince(folder: string, time: number): Promise<string[] | undefined> {
  const marker = `${folder}.time`;
  fs.writeFileSync(marker, "");
  fs.utimesSync(marker, time / 1000, time / 1000);
  return new Promise((resolve) => {
    execFile("find", [folder, "-cnewer", marker, "-print0"], { maxBuffer: 1 << 28 }, (error, output) =>
      resolve(error ? undefined : output.split("\0").slice(0, -1)),
    );
  });
}

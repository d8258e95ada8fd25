// Published archives, fetched with the user's own npm and pip, and so from the user's own registries.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export interface Version {
  registry: "npm" | "pip";
  package: string;
  version: string;
}

export interface Release extends Version {
  sha256: string;
}

const cacheFolder = (): string => join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "cape-r-bench");

/** A folder in the cache, which `fill` makes on first use. It appears whole or not at all. */
export function cached(name: string, fill: (folder: string) => void): string {
  const folder = join(cacheFolder(), name);
  if (existsSync(folder)) return folder;
  mkdirSync(cacheFolder(), { recursive: true });
  const partial = mkdtempSync(`${folder}-partial-`);
  try {
    fill(partial);
    renameSync(partial, folder);
  } catch (error) {
    // Another run may have made it meanwhile.
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
  return folder;
}

// pip builds a source archive's metadata on each download, which takes seconds, so archives are kept.
function archiveOf({ registry, package: name, version }: Version): string {
  const folder = cached(`archive-${registry}-${name.replace("/", "+")}-${version}`, (cwd) => {
    const [client, ...args] =
      registry === "npm"
        ? ["npm", "pack", "--loglevel=error", `${name}@${version}`]
        : ["python3", "-m", "pip", "download", "--quiet", "--no-deps", `--no-binary=${name}`, `${name}==${version}`];
    execFileSync(client as string, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });
  });
  return join(folder, readdirSync(folder)[0] as string);
}

/** A version with the digest of its archive as it is served today. */
export function pin(version: Version): Release {
  return {
    ...version,
    sha256: createHash("sha256")
      .update(readFileSync(archiveOf(version)))
      .digest("hex"),
  };
}

/** Unpacks a release, unless its archive is not the one that was pinned. */
export function unpack(release: Release, target: string): void {
  const archive = archiveOf(release);
  if (pin(release).sha256 !== release.sha256) {
    throw new Error(`${archive} does not have the pinned digest. Delete its folder, and check your registry.`);
  }
  mkdirSync(target, { recursive: true });
  execFileSync("tar", ["-xzf", archive, "--strip-components=1", "--no-same-owner", "-C", target]);
  // It names an environment that only the maintainer has.
  rmSync(join(target, ".python-version"), { force: true });
}

/** The numbers of a package's final releases, highest first. */
export function versionsOf({ registry, package: name }: Omit<Version, "version">): string[] {
  const ask = (client: string, ...args: string[]): string =>
    execFileSync(client, args, { encoding: "utf8", stdio: "pipe" });
  const all: string[] =
    registry === "npm"
      ? JSON.parse(ask("npm", "view", name, "versions", "--json"))
      : (/^Available versions: (.*)/m.exec(ask("python3", "-m", "pip", "index", "versions", name))?.[1]?.split(", ") ??
        []);
  return all.filter((each) => /^[\d.]+$/.test(each)).sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
}

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "cape-r-bench");

interface Release {
  registry: "npm" | "pip";
  package: string;
  version: string;
  sha256: string;
}

/** A published package that ships its tests. */
export interface Project {
  name: string;
  split: "report" | "dev";
  release: Release;
  /** What goes into its node_modules. */
  dependencies?: Release[];
  /** The files that may get a fault. */
  sources: RegExp;
  check: string;
}

const DEQUAL: Release = {
  registry: "npm",
  package: "dequal",
  version: "2.0.3",
  sha256: "941d90d6629878167d10d2a05d8c6df8f8fa13acc826616abb49db63ac6a5c35",
};

// Their own `npm test` also lints and demands full coverage, so the checks call the test runner alone.
export const PROJECTS: Project[] = [
  {
    name: "merge-json-schemas",
    split: "report",
    release: {
      registry: "npm",
      package: "@fastify/merge-json-schemas",
      version: "1.0.0",
      sha256: "ced8308fbfc19a8f9b3ecf40d1631aae7e70e63ae0bcbb7fd8299a0e6104382e",
    },
    dependencies: [DEQUAL],
    sources: /^(index|lib\/\w+)\.js$/,
    check: "node --test",
  },
  {
    name: "sqlparse",
    split: "report",
    release: {
      registry: "pip",
      package: "sqlparse",
      version: "0.5.3",
      sha256: "09f67787f56a0b16ecdbde1bfc7f5d9c3371ca683cfeaa8e6ff60b4807ec9272",
    },
    sources: /^sqlparse\/.*\.py$/,
    check: "python3 -m pytest -q",
  },
  {
    name: "schedule",
    split: "report",
    release: {
      registry: "pip",
      package: "schedule",
      version: "1.2.2",
      sha256: "15fe9c75fe5fd9b9627f3f19cc0ef1420508f9f9a46f45cd0769ef75ede5f0b7",
    },
    sources: /^schedule\/.*\.py$/,
    check: "python3 -m pytest -q",
  },
  {
    name: "ref-resolver",
    split: "dev",
    release: {
      registry: "npm",
      package: "json-schema-ref-resolver",
      version: "4.0.0",
      sha256: "7e5f2d7c1df863fd2dc077a1ae8b06b149671b9ac2e42e63d5166f6d77e99097",
    },
    dependencies: [DEQUAL],
    sources: /^index\.js$/,
    check: "node --test",
  },
  {
    name: "toolz",
    split: "dev",
    release: {
      registry: "pip",
      package: "toolz",
      version: "1.0.0",
      sha256: "2c86e3d9a04798ac556793bced838816296a2f085017664e4995cb40a1047a02",
    },
    sources: /^toolz\/[a-z]+\.py$/,
    check: "python3 -m pytest -q",
  },
  {
    name: "jmespath",
    split: "dev",
    release: {
      registry: "pip",
      package: "jmespath",
      version: "1.0.1",
      sha256: "90261b206d6defd58fdd5e85f478bf633a2901798906be2ad389150c5c60edbe",
    },
    sources: /^jmespath\/.*\.py$/,
    check: "python3 -m pytest -q",
  },
];

/** Downloads a release with the user's own client, and so from the user's own registry. */
function unpack({ registry, package: name, version, sha256 }: Release, target: string): void {
  const cwd = mkdtempSync(join(CACHE, "download-"));
  try {
    const [client, ...args] =
      registry === "npm"
        ? ["npm", "pack", "--loglevel=error", `${name}@${version}`]
        : ["python3", "-m", "pip", "download", "--quiet", "--no-deps", `--no-binary=${name}`, `${name}==${version}`];
    execFileSync(client as string, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });
    const archive = join(cwd, readdirSync(cwd)[0] as string);
    if (createHash("sha256").update(readFileSync(archive)).digest("hex") !== sha256) {
      throw new Error(`${name} ${version} is not the archive that the faults were seeded in. Check your registry.`);
    }
    mkdirSync(target, { recursive: true });
    execFileSync("tar", ["-xzf", archive, "--strip-components=1", "--no-same-owner", "-C", target]);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** The cached folder of a project as it was published. Work on a copy of it. */
export function fetchProject({ name, release, dependencies = [] }: Project): string {
  const folder = join(CACHE, `${name}-${release.version}`);
  if (existsSync(folder)) return folder;
  mkdirSync(CACHE, { recursive: true });
  const partial = mkdtempSync(`${folder}-partial-`);
  try {
    unpack(release, partial);
    // It names an environment that only the maintainer has.
    rmSync(join(partial, ".python-version"), { force: true });
    for (const dependency of dependencies) unpack(dependency, join(partial, "node_modules", dependency.package));
    renameSync(partial, folder);
  } catch (error) {
    // Another run may have fetched it meanwhile.
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
  return folder;
}

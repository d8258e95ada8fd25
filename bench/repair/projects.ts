import { join } from "node:path";
import { cached, type Release, unpack } from "./releases.js";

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

/** The cached folder of a project as it was published. Work on a copy of it. */
export function fetchProject({ name, release, dependencies = [] }: Project): string {
  return cached(`${name}-${release.version}`, (folder) => {
    unpack(release, folder);
    for (const dependency of dependencies) unpack(dependency, join(folder, "node_modules", dependency.package));
  });
}
